"""Parses and writes house rules as a TOML file that a person can read and type."""

import json
import re
import tomllib

from companion.errors import InputError, TooLargeError, shown
from companion.fields import as_key, lines_of
from companion.messages import Message, say
from companion.rules.house.parse import read_rules
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting, title_of

LONGEST_FILE = 100_000
_SECTION = re.compile(r"\s*(\[\[?)([\w -]+)(\]\]?)\s*(#.*)?")
_ASSIGNMENT = re.compile(r"([\w .-]+)=(.*)")
_CURLY_QUOTED = re.compile(r"(?:“(?P<double>[^”]*)”|‘(?P<single>[^#]*)’)\s*(?:#.*)?")
_PADDING = str.maketrans("\t\u00a0\u3000", "   ")


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _at_line(number: int, line: str, cause: Message | str) -> InputError:
    return InputError(
        say(
            "input.at_line",
            "Line {number}, {line}: {cause}.",
            number=number,
            line=shown(line),
            cause=cause,
        )
    )


def _bare_value(text: str, is_a_name: bool) -> str | None:
    """Strips an unquoted value's comment. None for a name in which # may be part of it."""
    if quoted := _CURLY_QUOTED.fullmatch(text):
        return quoted["double"] or quoted["single"] or ""
    value, mark, comment = text.partition("#")
    stands_apart = value[-1:].isspace() and not comment[:1].strip()
    numbers_it = comment.strip()[:1].isdigit()  # Table # 1
    if is_a_name and mark and (numbers_it or not stands_apart):
        return None
    return value.strip().strip("“”‘’")


def _as_toml(lines: list[str]) -> str:
    """Fixes what people type and TOML refuses: key case, and bare values like 0,25 or $0.25."""
    fixed, section = [], ""
    for number, line in enumerate(lines, 1):
        plain = line.translate(_PADDING)
        if heading := _SECTION.fullmatch(plain):
            section = as_key(heading[2])
            fixed.append(heading[1] + section + heading[3])
        elif assignment := _ASSIGNMENT.fullmatch(plain):
            key, value = as_key(assignment[1]), line.partition("=")[2].strip()
            if value[:1] not in ('"', "'", "[", "{"):
                is_a_name = key == "name" or section == "names" or key.startswith("names.")
                bare = _bare_value(value, is_a_name)
                if bare is None:
                    cause = say(
                        "input.hash_in_name",
                        "# starts a comment, so put a name that has one in quotes",
                    )
                    raise _at_line(number, line, cause)
                value = _written(bare)
            fixed.append(f"{key} = {value}")
        else:
            fixed.append(line if plain.strip() else "")
    return "\n".join(fixed)


def parse_rules(text: str) -> HouseRules:
    """Reads the text of a house-rules file. An error names the line or the key at fault."""
    if len(text) > LONGEST_FILE:
        raise TooLargeError(
            say(
                "input.rules_too_long",
                "A house-rules file holds {most} characters at most.",
                most=LONGEST_FILE,
            )
        )
    lines = lines_of(text)
    toml = _as_toml(lines)
    try:
        data = tomllib.loads(toml, parse_float=str)
    except (ValueError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        number = int(where[1]) if where else len(lines)
        cause: Message | str = str(error).partition(" (at ")[0]
        if cause == "Cannot overwrite a value":
            cause = say("input.line_set_twice", "It is set twice")
        raise _at_line(number, lines[number - 1], cause) from None
    if not data:
        raise InputError(
            say(
                "input.rules_empty",
                'The house-rules file is empty. It starts like: preset = "handbook"',
            )
        )
    return read_rules(data)


def _line_for(rules: HouseRules, setting: Setting) -> str:
    key = setting.key
    value = setting.write(rules.value_in_force(key), rules.currency)
    line = f"{setting.name} = {value if setting.kind == 'price' else _written(value)}"
    # A family's word may hold what TOML forbids in a comment.
    note = "".join(filter(str.isprintable, str(rules.label(key))))
    if setting.section == "money" and setting.means:
        note += f". {setting.means}"
    if rules.is_customary(key):
        note += " (customary)"
    if setting.options:
        note += ": " + ", ".join(setting.options)
    return f"{line}  # {note}" if key in rules.changes else f"# {line}  # {note}"


def write_rules(rules: HouseRules) -> str:
    """Writes every setting as TOML. Those left at the preset's value are commented out."""
    data = rules.as_json()
    lines = [
        "# House rules for the Mahjong Table Companion.",
        "# A line that starts with # keeps the preset's value. Remove the # to set your own.",
        *(f"{key} = {_written(data[key])}" for key in ("format", "name", "preset")),
    ]
    section = ""
    for setting in rules.settings.values():
        if setting.section != section:
            section = setting.section
            lines += ["", f"[{section}]  # {title_of(section)}"]
        lines.append(_line_for(rules, setting))
    for bonus in data.get("bonus", []):
        lines += ["", "[[bonus]]", *(f"{key} = {_written(value)}" for key, value in bonus.items())]
    return "\n".join(lines) + "\n"
