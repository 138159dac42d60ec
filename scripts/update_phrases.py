"""Brings the page's Filipino catalogues up to date with its source, and lists what they lack.

Usage: python scripts/update_phrases.py [AREA ...], where an area is a folder of web/src.
"""

import re
import sys
from pathlib import Path

import polib

SOURCE = Path(__file__).resolve().parent.parent / "web" / "src"
PHRASE = re.compile(r"""\b(?:t|rich)\(\s*(["'])((?:\\.|(?!\1).)*)\1""")


def areas() -> list[str]:
    return sorted(folder.name for folder in SOURCE.iterdir() if folder.is_dir())


def phrases_in(area: str) -> list[str]:
    found = set()
    for file in (SOURCE / area).rglob("*.ts*"):
        for _, phrase in PHRASE.findall(file.read_text(encoding="utf-8")):
            found.add(re.sub(r"\\(.)", r"\1", phrase))
    return sorted(found)


def filipino_in(area: str) -> dict[str, str]:
    file = SOURCE / area / "fil.po"
    entries = polib.pofile(str(file)) if file.exists() else []
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}


def all_filipino() -> dict[str, str]:
    return {phrase: words for area in areas() for phrase, words in filipino_in(area).items()}


def update(area: str) -> list[str]:
    """A phrase that another area has already translated is copied from there."""
    known = all_filipino() | filipino_in(area)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": "fil", "Content-Type": "text/plain; charset=UTF-8"}
    for phrase in phrases_in(area):
        catalogue.append(polib.POEntry(msgid=phrase, msgstr=known.get(phrase, "")))
    if catalogue:
        catalogue.save(str(SOURCE / area / "fil.po"), newline="\n")
    return [entry.msgid for entry in catalogue.untranslated_entries()]


if __name__ == "__main__":
    for name in sys.argv[1:] or areas():
        for lacking in update(name):
            print(f"{name}: {lacking}")
