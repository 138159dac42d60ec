"""The house rules that a host has saved, as files on its shelf."""

from companion.errors import InputError
from companion.fields import decode
from companion.messages import Message, say
from companion.rules.house.rules import HouseRules
from companion.rules.house.toml_file import parse_rules, write_rules
from companion.service.context import ServiceContext
from companion.service.named_files import NamedFileStore

FOLDER, SUFFIX = "house-rules", ".toml"


def rules_in(data: bytes) -> HouseRules:
    return parse_rules(decode(data))


def file_of(rules: HouseRules) -> bytes:
    return write_rules(rules).encode()


def _make_shelf(context: ServiceContext) -> NamedFileStore:
    return NamedFileStore(context.files, FOLDER, SUFFIX, lambda data: rules_in(data).name)


def shelf_of(context: ServiceContext) -> NamedFileStore:
    return context.part(_make_shelf)


def saved_rules(context: ServiceContext) -> list[HouseRules]:
    """The newest first. A file that cannot be read is left out."""
    return [rules_in(file.data) for file in shelf_of(context).listed()]


def unreadable(context: ServiceContext) -> list[Message]:
    """Why each file that `saved_rules` leaves out cannot be read."""
    troubles = []
    for path in context.files.names(FOLDER):
        data = context.files.read(path) if path.lower().endswith(SUFFIX) else None
        try:
            if data is not None:
                rules_in(data)
        except InputError as error:
            troubles.append(
                say(
                    "rules.file_unreadable",
                    "{path} cannot be read. {cause}",
                    path=path,
                    cause=error.message,
                )
            )
    return troubles
