"""Rewrites Chinese tile names, Traditional or Simplified, in the notation: 一二三萬 is "123m"."""

import re

from companion.errors import NotationError, shown
from companion.messages import say

_NUMERALS = ("一壹么幺", "二貳贰兩两", "三參叁", "四肆", "五伍", "六陸陆", "七柒", "八捌", "九玖")
_DIGITS = {char: str(number) for number, chars in enumerate(_NUMERALS, 1) for char in chars}
_SUITS = {
    **dict.fromkeys("萬万", "m"),
    **dict.fromkeys("筒餅饼", "p"),
    **dict.fromkeys("索條条", "s"),
}
_NAMES_BY_TILE = {
    "1s": "么雞 幺雞 么鸡 幺鸡",
    "1z": "東 东 東風 东风",
    "2z": "南 南風 南风",
    "3z": "西 西風 西风",
    "4z": "北 北風 北风",
    "5z": "白 白板",
    "6z": "發 发 発 發財 发财 青發 青发 綠發 绿发",
    "7z": "中 紅中 红中",
    "1f": "梅 梅花",
    "2f": "蘭 兰 蘭花 兰花",
    "3f": "菊 菊花",
    "4f": "竹",
    "5f": "春",
    "6f": "夏",
    "7f": "秋",
    "8f": "冬",
}
_TILES = {name: tile for tile, names in _NAMES_BY_TILE.items() for name in names.split()}
_PUNCTUATION = str.maketrans("【】〔〕。", "[][] ")

_NUMBER = f"[0-9{''.join(_DIGITS)}]"
_NUMBERS = rf"{_NUMBER}(?:[\s,、]*{_NUMBER})*"
_NAME = "|".join(sorted(_TILES, key=len, reverse=True))
_CHINESE = re.compile(
    rf"(?P<name>{_NAME})"
    rf"|(?P<numbers>{_NUMBERS})\s*(?P<suit>[{''.join(_SUITS)}])子?"
    rf"|(?P<bonus>[花季])\s*(?P<which>{_NUMBER})(?!{_NUMBER}|[a-z{''.join(_SUITS)}])"
    # A number before a measure word, a name or 花 may say how many: 三隻五筒, 三東, 兩花.
    rf"|{_NUMBERS}\s*(?:[個个隻只張张對对花]|{_NAME})"
)


def _as_digits(numbers: str) -> str:
    return "".join(_DIGITS.get(char, char) for char in re.findall(_NUMBER, numbers))


def _is_written_two_ways(numbers: str) -> bool:
    """Whether digits and Chinese numerals are mixed: "3五筒" may mean three of 五筒."""
    return len({char in _DIGITS for char in re.findall(_NUMBER, numbers)}) > 1


def _in_notation(found: re.Match[str]) -> str:
    if found["name"]:
        return f" {_TILES[found['name']]} "
    if found["bonus"]:
        word = "flower" if found["bonus"] == "花" else "season"
        return f" {word} {_as_digits(found['which'])} "
    if found["suit"] and not _is_written_two_ways(found["numbers"]):
        return f" {_as_digits(found['numbers'])}{_SUITS[found['suit']]} "
    raise NotationError(
        say(
            "input.chinese_count",
            "{typed} is ambiguous: is that a count? Write out each tile, like 五五五筒 or 東東東.",
            typed=shown(found[0]),
        )
    )


def without_chinese(text: str) -> str:
    """Replaces each Chinese tile name, and leaves the rest. Raises if a number may be a count."""
    if text.isascii():
        return text
    return _CHINESE.sub(_in_notation, text.translate(_PUNCTUATION))
