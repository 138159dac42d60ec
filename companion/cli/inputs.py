"""Opens the files and house rules that are named on the command line."""

from pathlib import Path

from companion.errors import InputError, TooLargeError
from companion.fields import as_key, decode
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import DEFAULT_PRESET, PRESETS
from companion.rules.house.rules import HouseRules
from companion.rules.house.toml_file import LONGEST_FILE, parse_rules


def data_folder(chosen: Path | None) -> Path:
    """Returns the folder given with --data, or else this user's own data folder."""
    from platformdirs import user_data_path  # checking a hand has no use for it

    return chosen or user_data_path("mahjong-table-companion", appauthor=False)


def read_file(path: Path, largest: int) -> bytes:
    """Reads a file. Raises InputError if it cannot be opened, or has over `largest` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(data) > largest:
        raise TooLargeError(f"{path} is too large: {largest / 10**6:g} MB at most.")
    return data


def rules_named(name: str | None) -> HouseRules:
    """Reads the value of --rules: a preset's name, or the path of a house-rules file."""
    name = name or DEFAULT_PRESET
    looks_like_a_file = Path(name).suffix or Path(name).exists()
    if as_key(name) in map(as_key, PRESETS) or not looks_like_a_file:
        return read_rules(name)
    return parse_rules(decode(read_file(Path(name), 2 * LONGEST_FILE)))
