"""Computes accuracy from labelled names and readings. Needs no training library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.training.data.corpus import LabelledPhoto, StrangersPhoto
from companion.vision.classify.classes import JOKER
from companion.vision.quality.doubts import JOKER_SEEN, MISCOUNTED

HAND_SCENES = ("green-mat", "red-cloth", "parlour")
REAL_HANDS = (*HAND_SCENES, "other hands", "oblique")
A_DOUBTFUL_TILE = "A doubtful tile"
CLASSIC_AMERICAN = ("mm-black-enrobed", "tikuis-white")
HEADING = (
    "| Scene | Tiles right | Exact | Wrong, unflagged | Needlessly flagged | Flowers by number |\n"
    "|---|---|---|---|---|---|"
)


def kind(name: str) -> str:
    """Returns the name that a tile is scored by: all flowers and seasons count as one."""
    return "flower" if name.endswith("f") else name


@dataclass(frozen=True)
class Result:
    scene: str
    truth: list[str]
    read: list[str]
    flagged: bool
    flags: tuple[str, ...] = ()  # the warnings in English, and A_DOUBTFUL_TILE

    @property
    def common(self) -> int:
        return (Counter(map(kind, self.truth)) & Counter(map(kind, self.read))).total()

    @property
    def count(self) -> int:
        return max(len(self.truth), len(self.read))

    @property
    def exact(self) -> bool:
        return self.common == self.count

    @property
    def needlessly_flagged(self) -> bool:
        """Whether it is exact and flagged, other than by a true warning of a joker or a count."""
        true = {str(MISCOUNTED), str(JOKER_SEEN)} if JOKER in self.truth else {str(MISCOUNTED)}
        return self.exact and bool(set(self.flags) - true)

    @property
    def differences(self) -> str:
        wanted, got = Counter(map(kind, self.truth)), Counter(map(kind, self.read))
        lost, extra = (" ".join(names.elements()) for names in (wanted - got, got - wanted))
        return f"lost [{lost}] extra [{extra}]"


def compare(photo: LabelledPhoto, reading: dict[str, Any]) -> Result:
    """Scores a reading against its labels. It takes JSON, so it can score the API's answers too."""
    pairs = zip(photo.names, photo.discards, strict=True)
    tiles = reading["tiles"]
    if photo.scene in HAND_SCENES:
        read = [seen["tile"] for seen in tiles if seen["role"] != "ignored"]
    else:
        read = [seen["tile"] for seen in tiles if seen["tile"] != "back"]
    truth = [name for name, out in pairs if name and not out]
    return _result(photo.scene, truth, read, reading)


def _result(scene: str, truth: list[str], read: list[str], reading: dict[str, Any]) -> Result:
    flags = list(reading["warnings"])
    if any(seen["doubtful"] for seen in reading["tiles"]):
        flags.append(A_DOUBTFUL_TILE)
    return Result(scene, truth, read, bool(flags), tuple(flags))


def garden_kind(name: str) -> str:
    """Like `kind`, for American sets: winds, dragons and flowers all count as one."""
    return "garden" if name[-1] in "zf" else name


def _group_of(photo: StrangersPhoto) -> str:
    if photo.path.parent.name == "oblique":
        return "oblique"
    if photo.american:
        return "classic American" if photo.tile_set in CLASSIC_AMERICAN else "designer"
    return "other hands" if photo.is_hand else "other spreads"


def compare_stranger(photo: StrangersPhoto, reading: dict[str, Any]) -> Result:
    """Scores a reading of a photo that has names but no boxes."""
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
    return _result(_group_of(photo), list(truth.elements()), list(read.elements()), reading)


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
        sum(r.needlessly_flagged for r in results),
        f"{numbered}/{flowers}" if flowers else "",
    )
    return f"| {' | '.join(map(str, cells))} |"
