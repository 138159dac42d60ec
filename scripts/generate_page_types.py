"""Writes the page's TypeScript types from the service's records, into web/src/api/types.gen.ts."""

import json
import sys
from collections import Counter
from pathlib import Path

from msgspec import inspect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from companion.laptop.endpoint_modules import AREAS  # noqa: E402
from companion.service.rpc import Endpoint, every_endpoint  # noqa: E402

OUTPUT = ROOT / "web" / "src" / "api" / "types.gen.ts"
Record = inspect.StructType | inspect.DataclassType
PLAIN: dict[type[inspect.Type], str] = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.CustomType: "string",  # a Tile or a Message
}


def parts_of(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, Record):
        return [field.type for field in kind.fields]
    if isinstance(kind, inspect.Metadata):
        return [kind.type]
    if isinstance(kind, inspect.UnionType):
        return list(kind.types)
    if isinstance(kind, inspect.CollectionType):
        return [kind.item_type]
    if isinstance(kind, inspect.TupleType):
        return list(kind.item_types)
    if isinstance(kind, inspect.DictType):
        return [kind.value_type]
    return []


def records_in(roots: list[inspect.Type]) -> dict[type, Record]:
    found: dict[type, Record] = {}
    waiting = list(roots)
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, Record):
            if kind.cls in found:
                continue
            found[kind.cls] = kind
        waiting += parts_of(kind)
    return found


class Writer:
    def __init__(self, calls: list[Endpoint]) -> None:
        self.requests = {call.name: inspect.type_info(call.request_type) for call in calls}
        self.answers = {call.name: inspect.type_info(call.answer_type) for call in calls}
        self.sent = records_in(list(self.requests.values()))
        self.records = records_in(list(self.answers.values())) | self.sent
        self.uses = Counter(cls.__name__ for cls in self.records)

    def name_of(self, cls: type) -> str:
        """Two modules' records of one name each get their module's name first: `EventsTie`."""
        if self.uses[cls.__name__] == 1:
            return cls.__name__
        module = cls.__module__.removesuffix(".endpoints").removesuffix(".schemas")
        return module.rpartition(".")[2].title().replace("_", "") + cls.__name__

    def written(self, kind: inspect.Type) -> str:
        if isinstance(kind, Record):
            return self.name_of(kind.cls)
        if isinstance(kind, inspect.LiteralType):
            return " | ".join(json.dumps(value) for value in kind.values)
        if isinstance(kind, inspect.EnumType):
            return " | ".join(json.dumps(member.value) for member in kind.cls)
        parts = [self.written(part) for part in parts_of(kind)]
        if isinstance(kind, inspect.UnionType | inspect.Metadata):
            return " | ".join(parts)
        if isinstance(kind, inspect.CollectionType):
            return f"Array<{parts[0]}>"
        if isinstance(kind, inspect.TupleType):
            return f"[{', '.join(parts)}]"
        if isinstance(kind, inspect.DictType):
            return f"{{ [key: string]: {parts[0]} }}"
        return PLAIN[type(kind)]

    def interface(self, record: Record) -> str:
        lines = [f"export interface {self.name_of(record.cls)} {{"]
        # An answer holds every field, unless it omits defaults. A request may leave them out.
        defaults_may_lack = record.cls in self.sent
        if isinstance(record, inspect.StructType):
            defaults_may_lack |= record.cls.__struct_config__.omit_defaults
            if record.tag_field:
                lines.append(f"  {record.tag_field}: {json.dumps(record.tag)};")
        for field in record.fields:
            mark = "?" if defaults_may_lack and not field.required else ""
            lines.append(f"  {field.encode_name}{mark}: {self.written(field.type)};")
        return "\n".join([*lines, "}"])

    def file(self) -> str:
        lines = ["// Written by scripts/generate_page_types.py. Do not edit."]
        lines += sorted(self.interface(record) for record in self.records.values())
        lines.append("export interface Calls {")
        for name, request in self.requests.items():
            sent, answer = self.written(request), self.written(self.answers[name])
            lines.append(f'  "{name}": {{ request: {sent}; answer: {answer} }};')
        return "\n".join([*lines, "}", ""])


def main() -> None:
    OUTPUT.write_text(Writer(every_endpoint(AREAS)).file(), encoding="utf-8")


if __name__ == "__main__":
    main()
