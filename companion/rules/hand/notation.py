"""Reads hands as people type them: "[123m] 45s +6s", "3 balls", "east", "三萬" or tile pictures."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from companion.errors import NotationError, TooLargeError, shown
from companion.messages import say
from companion.rules.hand.chinese_names import without_chinese
from companion.rules.hand.hand import Hand, Meld
from companion.tiles import DRAGONS, FLOWERS, SUIT_SIZES, SUITED, WINDS, Tile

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
_HONOUR_WORDS = ("east", "south", "west", "north", "white", "green", "red")
_HONOURS = dict(zip(_HONOUR_WORDS, WINDS + DRAGONS, strict=True)) | {"soap": Tile("5z")}
_HONOURS |= dict(zip(("window", "berde", "dagger"), DRAGONS, strict=True))
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AMBIGUOUS = {
    "b": say("input.lone_b", '"b" is ambiguous: it could be Balls (p) or bamboo Sticks (s).'),
    "c": say("input.lone_c", '"c" is ambiguous: it could be Characters (m) or circles (p).'),
}
# Unicode's order: winds, dragons from red, then m, s, p, and the bamboo before the mum.
_FIRST_GLYPH = 0x1F000
_GLYPHS = (*WINDS, *DRAGONS[::-1], *SUITED[:9], *SUITED[18:], *SUITED[9:18])
_GLYPHS += (*FLOWERS[:2], FLOWERS[3], FLOWERS[2], *FLOWERS[4:])
_ONE_WINNER = say(
    "input.one_winning_tile", 'A hand has one winning tile, written after "+", like +6s.'
)
_CLOSERS = {"[": "]", "(": ")"}

_LETTER = r"[^\W\d_]"
_NUMBER_WORD = rf"\b(?:{'|'.join(_NUMBERS)})\b"
_NUMBER = rf"(?:[0-9]|{_NUMBER_WORD})"
_TOKEN = re.compile(
    rf"(?P<bonus>flower|season)\s+(?P<which>{_NUMBER})(?![0-9]|{_LETTER})"
    rf"|(?P<numbers>{_NUMBER}(?:[\s,]*{_NUMBER})*)(?:[\s-]*(?:of\s+)?(?P<suit>{_LETTER}+))?"
    rf"|(?P<word>{_LETTER}+)(?:[\s-]+(?:wind|dragon)\b)?"
    r"|(?P<mark>[^\s,;、])"
)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")


def _numbers_in(text: str) -> list[int]:
    words = re.findall(_NUMBER, text)
    return [int(word) if word.isdigit() else _NUMBERS.index(word) + 1 for word in words]


def _may_be_a_count(numbers: str, word: str) -> bool:
    """As in "two flowers", "1 flower", "three 5 balls", "two five balls" or "2 east"."""
    how_many = len(_numbers_in(numbers))
    spelt_out = len(re.findall(_NUMBER_WORD, numbers))
    if word.removesuffix("s") in _HONOURS:
        return True
    if word.startswith(("flower", "season")):
        agrees = numbers.isdigit() and (word.endswith("s") or numbers == "1" or how_many > 1)
        return agrees or spelt_out > 0
    if 0 < spelt_out < how_many:
        return True
    # Two number words are a list only with a comma: "two, five balls".
    return spelt_out == 2 and "," not in numbers


def _suit_called(word: str | None, numbers: str) -> str:
    if word is None:
        raise NotationError(
            say(
                "input.needs_a_suit",
                "{typed} needs its suit: m for Characters, p for Balls or s for Sticks.",
                typed=shown(numbers),
            )
        )
    if word in _AMBIGUOUS:
        raise NotationError(_AMBIGUOUS[word])
    if _may_be_a_count(numbers, word):
        raise NotationError(
            say(
                "input.may_be_a_count",
                "{typed} is ambiguous: is that a count? Write out each tile, like 555p or 2f, "
                "and give the garden's size separately.",
                typed=shown(numbers + " " + word),
            )
        )
    if word not in _SUITS:
        raise NotationError(
            say(
                "input.not_a_suit",
                "{typed} is not a suit. Use m (Characters), p (Balls), s (Sticks), z or f.",
                typed=shown(word),
            )
        )
    return _SUITS[word]


def _numbered(numbers: str, suit: str, word: str) -> Iterator[Tile]:
    skipped = 0
    if suit == "season":
        suit, skipped = "f", 4
    most = SUIT_SIZES[suit] - skipped
    for number in _numbers_in(numbers):
        if not 1 <= number <= most:
            raise NotationError(
                say(
                    "input.no_such_number",
                    'There is no tile "{number}{suit}": they run from 1 to {most}.',
                    number=number,
                    suit=word,
                    most=most,
                )
            )
        yield Tile(f"{number + skipped}{suit}")


@lru_cache(maxsize=4096)  # hands are written in the same few runs, such as "123m"
def _run_of_tiles(numbers: str, word: str | None) -> tuple[Tile, ...]:
    return tuple(_numbered(numbers, _suit_called(word, numbers), word or ""))


def _tokens(text: str) -> Iterator[str]:
    """Tiles, and the marks + [ ] ( )."""
    if len(text) > LONGEST_HAND:
        raise TooLargeError(
            say(
                "input.hand_too_long",
                "That is too long for a hand: {most} characters at most.",
                most=LONGEST_HAND,
            )
        )
    text = without_chinese(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower())
    if re.search(rf"\+\s*{_NUMBER}[\s,]*{_NUMBER}", text):
        raise NotationError(_ONE_WINNER)
    for token in _TOKEN.finditer(text):
        numbers, word, mark = token["numbers"], token["word"], token["mark"]
        if token["bonus"]:
            yield from _numbered(token["which"], _SUITS[token["bonus"]], token["bonus"])
        elif numbers:
            yield from _run_of_tiles(numbers, token["suit"])
        elif word in _HONOURS:
            yield _HONOURS[word]
        elif word in _AMBIGUOUS:
            raise NotationError(_AMBIGUOUS[word])
        elif mark and mark in "+[]()":
            yield mark
        elif mark and 0 <= ord(mark) - _FIRST_GLYPH < len(_GLYPHS):
            yield _GLYPHS[ord(mark) - _FIRST_GLYPH]
        else:
            raise NotationError(
                say(
                    "input.not_a_tile",
                    '{typed} is not a tile. Write tiles like "123m 45p".',
                    typed=shown(token[0]),
                )
            )


def parse_hand(text: str) -> Hand:
    """Reads a typed hand, under no game's rules. `lay_out` then applies a table's."""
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
                raise NotationError(
                    say("input.winning_in_set", "The winning tile (+) stays outside the brackets.")
                )
            if not isinstance(tile, Tile) or winning:
                raise NotationError(_ONE_WINNER)
            winning = tile
        elif token in _CLOSERS and not opener:
            opener, group = token, []
        elif token == _CLOSERS.get(opener) and group:
            melds.append(Meld(tuple(sorted(group)), secret=opener == "("))
            opener = ""
        else:
            raise NotationError(
                say(
                    "input.bracket_out_of_place",
                    '"{mark}" is out of place. Write a set as [345p] or (2222p).',
                    mark=token,
                )
            )
    if opener:
        raise NotationError(
            say(
                "input.bracket_not_closed",
                '"{opener}" is never closed with "{closer}".',
                opener=opener,
                closer=_CLOSERS[opener],
            )
        )
    if not (concealed or melds or winning):
        raise NotationError(
            say("input.no_tiles", 'There are no tiles in the hand. Write tiles like "123m 45p".')
        )
    return Hand(tuple(sorted(concealed)), tuple(sorted(melds)), winning)


def parse_tile(text: str) -> Tile:
    """Reads one typed tile. Raises NotationError for anything else."""
    tokens = list(_tokens(text))
    if len(tokens) != 1 or not isinstance(tokens[0], Tile):
        raise NotationError(
            say("input.not_one_tile", '{typed} is not one tile, like "5p".', typed=shown(text))
        )
    return tokens[0]
