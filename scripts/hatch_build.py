"""Builds the page whenever a wheel is built, so that a wheel carries it and git does not."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The hook is loaded by its path, so its neighbour cannot be imported by name.
page = runpy.run_path(str(Path(__file__).with_name("build_page.py")))


class PageHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if page["node_on_path"]() else [page["NODE_PACKAGE"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout builds its own page, whenever the source changes
        page["build"]()
        build_data["force_include"][str(page["WEB"] / "dist")] = "companion/_bundled/web/dist"
