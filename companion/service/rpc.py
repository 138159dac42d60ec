"""Decodes a page's JSON request, runs the endpoint that it names, and encodes the answer.

An endpoint is named "area.action". Its function takes the context, a request record and, if it
reads a photo or a file, `attachment: bytes`. With `is_host: bool` it is told whether the caller has
the host's key. It may be async. Its answer is a record, whose messages are put
into the page's language here.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar, get_type_hints

import msgspec

from companion import errors
from companion.errors import CompanionError, HostOnlyError, InputError, NotFoundError, shown
from companion.messages import Language, Message, say
from companion.service.context import ServiceContext
from companion.tiles import Tile

# The module that registers each area's endpoints, imported at its first call. The laptop adds more.
AREAS = {
    "referee": "companion.service.referee.endpoints",
    "house": "companion.service.house.endpoints",
    "tables": "companion.service.tables.endpoints",
    "groups": "companion.service.groups.endpoints",
    "sharing": "companion.service.sharing.endpoints",
    "nights": "companion.service.nights.endpoints",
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


class Request(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Base of every request, and the request of a call that needs nothing."""


class Done(msgspec.Struct):
    """The answer of a call that has nothing to tell."""


class Download(msgspec.Struct):
    """A text file for the page to save or share."""

    name: str
    media_type: str
    text: str


def endpoint(name: str, *, host_only: bool = False) -> Callable[[Function], Function]:
    """Lets a page call the function under this name.

    The name is public: a phone may hold an open page or unsent entries across an upgrade, so it
    never changes. `host_only` needs the host's key; a phone by itself is its own host.
    """

    def register(function: Function) -> Function:
        hints = get_type_hints(function)
        _registered[name] = Endpoint(
            name,
            function,
            hints["request"],
            hints["return"],
            "attachment" in hints,
            host_only,
            "is_host" in hints,
        )
        return function

    return register


@dataclass(frozen=True)
class Endpoint:
    name: str
    function: Callable[..., Any]
    request_type: Any
    answer_type: Any
    takes_attachment: bool
    host_only: bool
    takes_is_host: bool


@dataclass(frozen=True)
class Reply:
    status: int  # as in HTTP
    body: bytes  # JSON: the answer, or {"error": words, "id": message id}


_registered: dict[str, Endpoint] = {}


def every_endpoint(areas: Mapping[str, str] = AREAS) -> list[Endpoint]:
    """Imports every area's module, and returns the endpoints of those areas."""
    for module in areas.values():
        import_module(module)
    return [found for name, found in _registered.items() if name.partition(".")[0] in areas]


def find_endpoint(name: str, areas: Mapping[str, str] = AREAS) -> Endpoint:
    """Returns the endpoint of that name, importing its area's module if need be."""
    area = name.partition(".")[0]
    if area in areas:
        import_module(areas[area])
        if name in _registered:
            return _registered[name]
    raise NotFoundError(
        say("common.no_call", "There is no call {name}. Reload the page.", name=shown(name))
    )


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


def _read_request(call: Endpoint, body: bytes) -> object:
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


def error_reply(error: CompanionError, language: Language) -> Reply:
    words = {"error": error.message.in_language(language), "id": error.message.id}
    return Reply(status_of(error), msgspec.json.encode(words))


async def answer(
    context: ServiceContext,
    name: str,
    body: bytes,
    *,
    attachment: bytes = b"",
    language: Language = "en",
    is_host: bool = False,
    areas: Mapping[str, str] = AREAS,
) -> Reply:
    try:
        call = find_endpoint(name, areas)
        if call.host_only and not is_host:
            raise HostOnlyError(
                say(
                    "common.host_only",
                    "Only the host can do this. Open the host's link, shown on the laptop.",
                )
            )
        arguments = [context, _read_request(call, body)]
        if call.takes_attachment:
            arguments.append(attachment)
        if call.takes_is_host:
            arguments.append(is_host)
        result = call.function(*arguments)
        if inspect.isawaitable(result):
            result = await result
    except CompanionError as error:
        return error_reply(error, language)
    return Reply(200, msgspec.json.encode(result, enc_hook=_in_words(language)))
