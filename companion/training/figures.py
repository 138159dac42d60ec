"""The accuracy figures, from labelled names and readings. Needs no training library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.training.corpus import LabelledPhoto

HAND_SCENES = ("green-mat", "red-cloth", "parlour")
HEADING = (
    "| Scene | Tiles right | Photos exact | Wrong, unflagged | Flagged | Flowers by number |\n"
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
    flagged = bool(reading["warnings"]) or any(seen["doubtful"] for seen in tiles)
    return Result(photo.scene, [name for name, out in pairs if name and not out], read, flagged)


def _flowers(names: Iterable[str]) -> Counter[str]:
    return Counter(name for name in names if kind(name) == "flower")


def table_row(title: str, results: list[Result]) -> str:
    right, count = sum(r.common for r in results), sum(r.count for r in results)
    numbered = sum((_flowers(r.truth) & _flowers(r.read)).total() for r in results)
    cells = (
        title,
        f"{right / count:.1%} ({right}/{count})",
        f"{sum(r.exact for r in results)}/{len(results)}",
        sum(not r.exact and not r.flagged for r in results),
        sum(r.flagged for r in results),
        f"{numbered}/{sum(_flowers(r.truth).total() for r in results)}",
    )
    return f"| {' | '.join(map(str, cells))} |"
