"""Reads hands as people type them: "[123m] 45s +6s", "3 balls", "east", or tile characters."""

import re
import unicodedata
from collections.abc import Iterator

from companion.errors import NotationError, TooLargeError, shown
from companion.rules.hand import Hand, Meld
from companion.tiles import FLOWERS, SUIT_SIZES, TILES, WINDS, Tile

LONGEST_HAND = 1000

_SUIT_WORDS = {
    "m": "m man char chars character characters crak craks crack cracks",
    "p": "p pin ball balls dot dots circle circles",
    "s": "s sou stick sticks bam bams bamboo bamboos",
    "z": "z",
    "f": "f flower flowers",
    "season": "season seasons",
}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_HONOURS = dict(
    zip(("east", "south", "west", "north", "white", "green", "red"), TILES[27:34], strict=True)
) | {"soap": Tile("5z")}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AMBIGUOUS = {"b": "Balls (p) or bamboo Sticks (s)", "c": "Characters (m) or circles (p)"}
# Unicode's order from U+1F000: winds, dragons from red, then m, s, p, and bamboo before the mum.
_GLYPHS = (*WINDS, *TILES[33:30:-1], *TILES[:9], *TILES[18:27], *TILES[9:18], *FLOWERS[:2])
_GLYPHS += (FLOWERS[3], FLOWERS[2], *FLOWERS[4:])
_ONE_WINNER = 'A hand has one winning tile, written after "+", like +6s.'
_CLOSERS = {"[": "]", "(": ")"}
_TOKEN = re.compile(
    r"(?P<bonus>flower|season)\s+(?P<which>[0-9])(?![0-9]|[^\W\d_])"
    r"|(?P<digits>[0-9](?:[\s,]*[0-9])*)(?:[\s-]*(?:of\s+)?(?P<suit>[^\W\d_]+))?"
    r"|(?P<word>[^\W\d_]+)(?:[\s-]+(?:wind|dragon)\b)?"
    r"|(?P<mark>[^\s,;、])"
)
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")


def _numbered(digits: str, word: str | None) -> Iterator[Tile]:
    if word is None:
        raise NotationError(
            f"{shown(digits)} needs its suit: m for Characters, p for Balls or s for Sticks."
        )
    if word in _AMBIGUOUS:
        raise NotationError(f'"{word}" is ambiguous: it could be {_AMBIGUOUS[word]}.')
    if word not in _SUITS:
        raise NotationError(
            f"{shown(word)} is not a suit. Use m (Characters), p (Balls), s (Sticks), z or f."
        )
    if word.startswith(("flower", "season")) and digits.isdigit() and len(digits) > 1:
        raise NotationError(f'Is "{digits} {word}" a count? Give the garden\'s size separately.')
    suit, first = ("f", 4) if _SUITS[word] == "season" else (_SUITS[word], 0)
    for number in map(int, filter(str.isdigit, digits)):
        if not 1 <= number <= SUIT_SIZES[suit] - first:
            most = SUIT_SIZES[suit] - first
            raise NotationError(f'There is no tile "{number}{word}": they run from 1 to {most}.')
        yield Tile(f"{number + first}{suit}")


def _tokens(text: str) -> Iterator[str]:
    """Tiles, and the marks + [ ] ( )."""
    if len(text) > LONGEST_HAND:
        raise TooLargeError(f"That is too long for a hand: {LONGEST_HAND} characters at most.")
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower()
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBERS.index(word[0]) + 1), text)
    if re.search(r"\+\s*[0-9][\s,]*[0-9]", text):
        raise NotationError(_ONE_WINNER)
    for token in _TOKEN.finditer(text):
        word, mark = token["word"], token["mark"]
        if token["bonus"]:
            yield from _numbered(token["which"], token["bonus"])
        elif token["digits"]:
            yield from _numbered(token["digits"], token["suit"])
        elif word in _HONOURS:
            yield _HONOURS[word]
        elif word in _AMBIGUOUS:
            yield from _numbered("", word)
        elif mark and mark in "+[]()":
            yield mark
        elif mark and 0 <= ord(mark) - 0x1F000 < len(_GLYPHS):
            yield _GLYPHS[ord(mark) - 0x1F000]
        else:
            raise NotationError(f'{shown(token[0])} is not a tile. Write tiles like "123m 45p".')


def parse_hand(text: str) -> Hand:
    """The hand as written. `lay_out` then applies a table's rules to it."""
    concealed: list[Tile] = []
    melds: list[Meld] = []
    group: list[Tile] = []
    opener, winning = "", None
    tokens = _tokens(text)
    for token in tokens:
        if isinstance(token, Tile):
            (group if opener else concealed).append(token)
        elif token == "+":
            tile = next(tokens, None)
            if opener:
                raise NotationError("The winning tile (+) stays outside the brackets.")
            if not isinstance(tile, Tile) or winning:
                raise NotationError(_ONE_WINNER)
            winning = tile
        elif token in _CLOSERS and not opener:
            opener, group = token, []
        elif token == _CLOSERS.get(opener) and group:
            melds.append(Meld(tuple(sorted(group)), secret=opener == "("))
            opener = ""
        else:
            raise NotationError(f'"{token}" is out of place. Write a set as [345p] or (2222p).')
    if opener:
        raise NotationError(f'"{opener}" is never closed with "{_CLOSERS[opener]}".')
    if not (concealed or melds or winning):
        raise NotationError('There are no tiles in the hand. Write tiles like "123m 45p".')
    return Hand(tuple(sorted(concealed)), tuple(sorted(melds)), winning)


def parse_tile(text: str) -> Tile:
    tokens = list(_tokens(text))
    if len(tokens) != 1 or not isinstance(tokens[0], Tile):
        raise NotationError(f'{shown(text)} is not one tile, like "5p".')
    return tokens[0]
