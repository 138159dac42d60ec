"""The presets as format 1 knew them. Its nights hold only their names."""

import json
from functools import cache
from importlib.resources import files

from companion.rules.house.presets import Preset, preset_from_full


@cache
def released_presets() -> dict[str, Preset]:
    stored = json.loads((files(__package__) / "presets.json").read_bytes())
    return {name: preset_from_full(name, values) for name, values in stored.items()}
