"""Brings the catalogues in companion/messages up to date, and lists what is untranslated.

Name areas to update only those: python scripts/update_messages.py rules vision
"""

import sys
from collections import defaultdict
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).resolve().parent.parent / "companion"
CATALOGUES = PACKAGE / "messages"
TRANSLATIONS = sorted({file.parent.name for file in CATALOGUES.glob("*/*.po")})


def _in_toml_files() -> dict[str, str]:
    """The words of the settings and the presets, which stand in no `say`."""
    sys.path.insert(0, str(PACKAGE.parent))  # this checkout's, even if another is installed
    from companion.rules.house.presets import english_of_presets
    from companion.rules.house.settings import english_of_settings

    return english_of_settings() | english_of_presets()


def messages_in_source() -> dict[str, dict[str, str]]:
    """The English of each id, by area."""
    areas: dict[str, dict[str, str]] = defaultdict(dict)
    areas["settings"] |= _in_toml_files()
    found = extract_from_dir(PACKAGE, keywords={"say": ((1, "c"), 2)})
    for file, line, english, _, message_id in found:
        if not message_id or not isinstance(english, str):
            raise ValueError(f"{file}:{line}: say() takes a literal id and literal English.")
        area = areas[message_id.partition(".")[0]]
        if area.setdefault(message_id, english) != english:
            raise ValueError(f"{file}:{line}: {message_id} already has other words.")
    return areas


def update(language: str, area: str, messages: dict[str, str]) -> None:
    file = CATALOGUES / language / f"{area}.po"
    earlier = polib.pofile(str(file)) if file.exists() else polib.POFile()
    known = {(entry.msgctxt, entry.msgid): entry.msgstr for entry in earlier}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": language, "Content-Type": "text/plain; charset=utf-8"}
    for message_id, english in sorted(messages.items()):
        translated = known.get((message_id, english), "")
        catalogue.append(polib.POEntry(msgctxt=message_id, msgid=english, msgstr=translated))
        if not translated:
            print(f"{language}\t{message_id}\t{english}")
    catalogue.save(str(file))


if __name__ == "__main__":
    for name, said in messages_in_source().items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            for each in TRANSLATIONS:
                update(each, name, said)
