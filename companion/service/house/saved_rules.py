"""The house rules that a host has saved, one TOML file each."""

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


def _make_store(context: ServiceContext) -> NamedFileStore:
    return NamedFileStore(context.files, FOLDER, SUFFIX, lambda data: rules_in(data).name)


def store_of(context: ServiceContext) -> NamedFileStore:
    return context.part(_make_store)


def saved_rules(context: ServiceContext) -> list[HouseRules]:
    """Returns the saved rules, newest first. A file that cannot be read is left out."""
    return [rules_in(file.data) for file in store_of(context).listed()]


def unreadable(context: ServiceContext) -> list[Message]:
    """Says why each file that `saved_rules` leaves out cannot be read."""
    errors = []
    for path in context.files.names(FOLDER):
        data = context.files.read(path) if path.lower().endswith(SUFFIX) else None
        try:
            if data is not None:
                rules_in(data)
        except InputError as error:
            errors.append(
                say(
                    "rules.file_unreadable",
                    "{path} cannot be read. {cause}",
                    path=path,
                    cause=error.message,
                )
            )
    return errors
