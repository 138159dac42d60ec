"""The accuracy figures, from labelled names and readings. Needs no training library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.training.data.corpus import LabelledPhoto, StrangersPhoto

HAND_SCENES = ("green-mat", "red-cloth", "parlour")
CLASSIC_AMERICAN = ("mm-black-enrobed", "tikuis-white")
HEADING = (
    "| Scene | Tiles right | Exact | Wrong, unflagged | Exact, flagged | Flowers by number |\n"
    "|---|---|---|---|---|---|"
)


def kind(name: str) -> str:
    """The eight flowers and seasons count as one kind."""
    return "flower" if name.endswith("f") else name


@dataclass(frozen=True)
class Result:
    scene: str
    truth: list[str]
    read: list[str]
    flagged: bool

    @property
    def common(self) -> int:
        return (Counter(map(kind, self.truth)) & Counter(map(kind, self.read))).total()

    @property
    def count(self) -> int:
        return max(len(self.truth), len(self.read))

    @property
    def exact(self) -> bool:
        return self.common == self.count


def compare(photo: LabelledPhoto, reading: dict[str, Any]) -> Result:
    """Takes a reading as JSON, so that the API's answers are measured by the same code."""
    pairs = zip(photo.names, photo.discards, strict=True)
    tiles = reading["tiles"]
    if photo.scene in HAND_SCENES:
        read = [seen["tile"] for seen in tiles if seen["role"] != "ignored"]
    else:
        read = [seen["tile"] for seen in tiles if seen["tile"] != "back"]
    truth = [name for name, out in pairs if name and not out]
    return Result(photo.scene, truth, read, _is_flagged(reading))


def _is_flagged(reading: dict[str, Any]) -> bool:
    return bool(reading["warnings"]) or any(seen["doubtful"] for seen in reading["tiles"])


def garden_kind(name: str) -> str:
    """On American sets, winds, dragons and flowers count as one kind, as in a Filipino garden."""
    return "garden" if name[-1] in "zf" else name


def _group_of(photo: StrangersPhoto) -> str:
    if photo.american:
        return "classic American" if photo.tile_set in CLASSIC_AMERICAN else "designer"
    return "other hands" if photo.is_hand else "other spreads"


def compare_stranger(photo: StrangersPhoto, reading: dict[str, Any]) -> Result:
    counted = [
        seen["tile"]
        for seen in reading["tiles"]
        if seen["tile"] == "joker"
        or (seen["role"] != "ignored" if photo.is_hand else seen["tile"] != "back")
    ]
    as_kind = garden_kind if photo.american else str
    truth, read, optional = (
        Counter(map(as_kind, names)) for names in (photo.names, counted, photo.optional)
    )
    read -= (read - truth) & optional
    return Result(
        _group_of(photo), list(truth.elements()), list(read.elements()), _is_flagged(reading)
    )


def _flowers(names: Iterable[str]) -> Counter[str]:
    return Counter(name for name in names if kind(name) == "flower")


def table_row(title: str, results: list[Result]) -> str:
    right, count = sum(r.common for r in results), sum(r.count for r in results)
    numbered = sum((_flowers(r.truth) & _flowers(r.read)).total() for r in results)
    flowers = sum(_flowers(r.truth).total() for r in results)
    cells = (
        title,
        f"{right / count:.1%} ({right}/{count})",
        f"{sum(r.exact for r in results)}/{len(results)}",
        sum(not r.exact and not r.flagged for r in results),
        sum(r.exact and r.flagged for r in results),
        f"{numbered}/{flowers}" if flowers else "",
    )
    return f"| {' | '.join(map(str, cells))} |"
