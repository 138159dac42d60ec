"""House rules as a TOML file that a person can read and type."""

import json
import re
import tomllib

from companion.errors import InputError, TooLargeError, shown
from companion.fields import as_key, lines_of
from companion.rules.house import HouseRules, read_rules
from companion.rules.money import rounded

LONGEST_FILE = 100_000
_SECTION = re.compile(r"\s*(\[\[?)([\w -]+)(\]\]?)\s*(#.*)?")
_ASSIGNMENT = re.compile(r"([\w .-]+)=(.*)")
_PADDING = str.maketrans("\t\u00a0\u3000", "   ")


def _as_toml(line: str) -> str:
    """Mends what people type and TOML refuses: key case, and bare values like 0,25 or $0.25."""
    plain = line.translate(_PADDING)
    if section := _SECTION.fullmatch(plain):
        return section[1] + as_key(section[2]) + section[3]
    assignment = _ASSIGNMENT.fullmatch(plain)
    if not assignment:
        return line if plain.strip() else ""
    key, value = as_key(assignment[1]), line.partition("=")[2].strip()
    if value[:1] not in ('"', "'", "[", "{"):
        value = _written(value.partition("#")[0].strip().strip("“”‘’"))
    return f"{key} = {value}"


def parse_rules(text: str) -> HouseRules:
    if len(text) > LONGEST_FILE:
        raise TooLargeError(f"A house-rules file holds {LONGEST_FILE} characters at most.")
    lines = lines_of(text)
    try:
        data = tomllib.loads("\n".join(map(_as_toml, lines)), parse_float=str)
    except (ValueError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        number = int(where[1]) if where else len(lines)
        cause = (
            str(error).partition(" (at ")[0].replace("Cannot overwrite a value", "It is set twice")
        )
        raise InputError(f"Line {number}, {shown(lines[number - 1])}: {cause}.") from None
    if not data:
        raise InputError('The house-rules file is empty. It starts like: preset = "handbook"')
    return read_rules(data)


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def write_rules(rules: HouseRules) -> str:
    """Every setting. Those left as the preset has them are comments, ready to be changed."""
    data = rules.as_json()
    lines = [
        "# House rules for the Mahjong Table Companion.",
        "# A line that starts with # keeps the preset's value. Remove the # to set your own.",
        *(f"{key} = {_written(data[key])}" for key in ("format", "name", "preset")),
    ]
    section = ""
    for key, setting in rules.settings.items():
        if setting.section != section:
            section = setting.section
            lines += ["", f"[{key.partition('.')[0]}]  # {section}"]
        price = setting.kind == "price"
        value = rounded(rules.listed_price(key)) if price else rules.values[key]
        written = setting.write(value, rules.currency)
        line = f"{setting.name} = {written if price else _written(written)}"
        note = setting.label + " (customary)" * rules.is_customary(key)
        if setting.options:
            note += ": " + ", ".join(setting.options)
        lines.append(f"{'' if key in rules.changes else '# '}{line}  # {note}")
    for bonus in data.get("bonus", []):
        lines += ["", "[[bonus]]", *(f"{key} = {_written(value)}" for key, value in bonus.items())]
    return "\n".join(lines) + "\n"
