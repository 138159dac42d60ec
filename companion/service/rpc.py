"""The one adapter between a page's JSON and the service's typed functions.

A call is named "area.function". Its function takes the host, a request record and, if it reads
a photo or a file, `attachment: bytes`. It may be async. Its answer is a record, whose messages
are put into the page's language here.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, get_type_hints

import msgspec

from companion import errors
from companion.errors import CompanionError, HostOnlyError, InputError, NotFoundError, shown
from companion.messages import Language, Message, say
from companion.service.context import Host
from companion.tiles import Tile

# Modules load when first called. A host may add areas of its own.
AREAS = {
    "referee": "companion.service.referee.endpoints",
    "house": "companion.service.house.endpoints",
    "tables": "companion.service.tables.endpoints",
    "groups": "companion.service.groups.endpoints",
    "club": "companion.service.club.endpoints",
    "backup": "companion.service.backup.endpoints",
    "photos": "companion.service.photos.endpoints",
    "tile_sets": "companion.service.tile_sets.endpoints",
}
STATUSES = {
    errors.TooLargeError: 413,
    errors.InputError: 400,
    errors.HostOnlyError: 403,
    errors.NotFoundError: 404,
    errors.BusyError: 503,
    errors.SetupError: 507,
}
Function = TypeVar("Function", bound=Callable[..., object])
_host_only: dict[Callable[..., object], bool] = {}


class Request(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Base of every request, and the request of a call that needs nothing."""


class Done(msgspec.Struct):
    """The answer of a call that has nothing to tell."""


class Download(msgspec.Struct):
    """A text file for the page to save or share."""

    name: str
    media_type: str
    text: str


def offered(function: Function) -> Function:
    """Marks a function that any page may call."""
    _host_only[function] = False
    return function


def offered_to_the_host(function: Function) -> Function:
    """Marks a function that needs the host's key. A phone by itself is its own host."""
    _host_only[function] = True
    return function


@dataclass(frozen=True)
class Call:
    name: str
    function: Callable[..., Any]
    request_type: Any
    answer_type: Any
    takes_attachment: bool
    host_only: bool


@dataclass(frozen=True)
class Reply:
    status: int  # as in HTTP
    body: bytes  # JSON: the answer, or {"error": words, "id": message id}


@cache
def _calls_in(area: str, module: str) -> dict[str, Call]:
    calls = {}
    for name, function in vars(import_module(module)).items():
        if inspect.isfunction(function) and function in _host_only:
            hints = get_type_hints(function)
            calls[name] = Call(
                f"{area}.{name}",
                function,
                hints["request"],
                hints["return"],
                "attachment" in hints,
                _host_only[function],
            )
    return calls


def every_call(areas: Mapping[str, str] = AREAS) -> Iterator[Call]:
    for area, module in areas.items():
        yield from _calls_in(area, module).values()


def find_call(name: str, areas: Mapping[str, str] = AREAS) -> Call:
    area, _, function = name.partition(".")
    if area not in areas or function not in _calls_in(area, areas[area]):
        raise NotFoundError(
            say("common.no_call", "There is no call {name}. Reload the page.", name=shown(name))
        )
    return _calls_in(area, areas[area])[function]


def _read_custom(kind: type, value: object) -> object:
    if kind is Tile and isinstance(value, str):
        return Tile(value)
    raise TypeError(f"Expected a tile, got {shown(value)}")


def _in_words(language: Language) -> Callable[[object], str]:
    def write(value: object) -> str:
        if isinstance(value, Message):
            return value.in_language(language)
        if isinstance(value, Tile):
            return str(value)
        raise NotImplementedError(f"An answer cannot hold a {type(value).__name__}.")

    return write


def as_plain(record: object, language: Language = "en") -> Any:
    """A record as lists, dicts and text."""
    return msgspec.to_builtins(record, enc_hook=_in_words(language))


def _read_request(call: Call, body: bytes) -> object:
    try:
        return msgspec.json.decode(body or b"{}", type=call.request_type, dec_hook=_read_custom)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(
            say("common.bad_request", "The request cannot be read: {cause}", cause=error)
        ) from None


def status_of(error: CompanionError) -> int:
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return status
    return 400


def refusal(error: CompanionError, language: Language) -> Reply:
    words = {"error": error.message.in_language(language), "id": error.message.id}
    return Reply(status_of(error), msgspec.json.encode(words))


async def answer(
    host: Host,
    name: str,
    body: bytes,
    *,
    attachment: bytes = b"",
    language: Language = "en",
    is_host: bool = False,
    areas: Mapping[str, str] = AREAS,
) -> Reply:
    try:
        call = find_call(name, areas)
        if call.host_only and not is_host:
            raise HostOnlyError(
                say(
                    "common.host_only",
                    "Only the host can do this. Open the host's link, shown on the laptop.",
                )
            )
        arguments = [host, _read_request(call, body)]
        if call.takes_attachment:
            arguments.append(attachment)
        result = call.function(*arguments)
        if inspect.isawaitable(result):
            result = await result
    except CompanionError as error:
        return refusal(error, language)
    return Reply(200, msgspec.json.encode(result, enc_hook=_in_words(language)))
