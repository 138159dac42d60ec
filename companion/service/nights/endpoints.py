"""Endpoints that open a file, and that choose between two copies of a night."""

from msgspec import Struct

from companion.errors import HostOnlyError
from companion.messages import say
from companion.rules.display.description import Description
from companion.service.backup.restoring import Progress, Restores
from companion.service.context import ServiceContext
from companion.service.house.endpoints import ImportRules, import_file
from companion.service.nights import take_in
from companion.service.nights.file_kinds import FileKind, kind_of, read_night_file
from companion.service.nights.related import Access
from companion.service.nights.schemas import Opening, Resolve, TakenIn
from companion.service.rpc import endpoint


class Opened(Struct):
    """What a file turned out to be. The field of that name is set."""

    kind: FileKind
    night: TakenIn | None = None
    backup: Progress | None = None  # call backup.step until it is restored
    rules: Description | None = None  # nothing is saved yet


@endpoint("nights.open")
def open_file(
    context: ServiceContext, request: Opening, attachment: bytes, is_host: bool
) -> Opened:
    kind = kind_of(attachment)
    if kind == "rules":
        return Opened(kind, rules=import_file(context, ImportRules(), attachment))
    if kind == "night":
        access, texts = Access(is_host, request.holds), read_night_file(attachment)
        return Opened(kind, night=take_in.take_in(context, texts, access, request.answers))
    if not is_host:
        raise HostOnlyError(
            say("backup.host_only", "This is a backup. Only the host can open one.")
        )
    return Opened(kind, backup=context.part(Restores).begin(attachment))


@endpoint("nights.resolve")
def resolve(context: ServiceContext, request: Resolve, is_host: bool) -> TakenIn:
    return take_in.resolve(context, request.token, Access(is_host, request.holds), request.answers)
