"""Brings the page's catalogues up to date with its source, and lists what they lack.

Each platform has a catalogue of its own, so that a page loads only the phrases that it can show.
"""

import re
from pathlib import Path

import polib

SOURCE = Path(__file__).resolve().parent.parent / "web" / "src"
PHRASE = re.compile(r"""\b(?:t|rich)\(\s*(["'])((?:\\.|(?!\1).)*)\1""")
AREAS = ("common", "laptop", "phone")


def _area_of(file: Path) -> str:
    folders = file.relative_to(SOURCE).parts
    if folders[0] == "platforms":
        return folders[1]
    return "common"


def phrases_in(area: str) -> list[str]:
    found = set()
    for file in SOURCE.rglob("*.ts*"):
        if _area_of(file) == area:
            for _, phrase in PHRASE.findall(file.read_text(encoding="utf-8")):
                found.add(re.sub(r"\\(.)", r"\1", phrase))
    return sorted(found)


def filipino_in(area: str) -> dict[str, str]:
    entries = polib.pofile(str(SOURCE / "locales" / "fil" / f"{area}.po"))
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}


def all_filipino() -> dict[str, str]:
    return {phrase: words for area in AREAS for phrase, words in filipino_in(area).items()}


def update(area: str) -> list[str]:
    """Rewrites one catalogue, and returns its untranslated phrases."""
    known = all_filipino() | filipino_in(area)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": "fil", "Content-Type": "text/plain; charset=UTF-8"}
    for phrase in phrases_in(area):
        catalogue.append(polib.POEntry(msgid=phrase, msgstr=known.get(phrase, "")))
    catalogue.save(str(SOURCE / "locales" / "fil" / f"{area}.po"), newline="\n")
    return [entry.msgid for entry in catalogue.untranslated_entries()]


if __name__ == "__main__":
    for name in AREAS:
        for lacking in update(name):
            print(f"{name}: {lacking}")
