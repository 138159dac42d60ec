"""Brings the page's catalogues up to date with its source, and lists what they lack.

Each platform has a catalogue of its own, so that a page loads only the phrases that it can show.
"""

import re
from pathlib import Path

import polib

SOURCE = Path(__file__).resolve().parent.parent / "web" / "src"
PHRASE = re.compile(r"""\b(?:t|rich)\(\s*(["'])((?:\\.|(?!\1).)*)\1""")
LOCALES = SOURCE / "locales"
TRANSLATIONS = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())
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


def translations_in(language: str, area: str) -> dict[str, str]:
    file = LOCALES / language / f"{area}.po"
    entries = polib.pofile(str(file)) if file.exists() else []
    return {entry.msgid: entry.msgstr for entry in entries if entry.msgstr}


def all_translations(language: str) -> dict[str, str]:
    merged: dict[str, str] = {}
    for area in AREAS:
        merged |= translations_in(language, area)
    return merged


def update(language: str, area: str, known: dict[str, str]) -> list[str]:
    """Rewrites one catalogue from the known translations, and returns the phrases that lack one."""
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    for phrase in phrases_in(area):
        catalogue.append(polib.POEntry(msgid=phrase, msgstr=known.get(phrase, "")))
    catalogue.save(str(LOCALES / language / f"{area}.po"), newline="\n")
    return [entry.msgid for entry in catalogue.untranslated_entries()]


if __name__ == "__main__":
    for each in TRANSLATIONS:
        translated = all_translations(each)
        for name in AREAS:
            for lacking in update(each, name, translated):
                print(f"{each}\t{name}\t{lacking}")
