"""The Filipino ambitions, one record each, and which of them a winning hand holds."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.games.ambition import Ambition
from companion.rules.games.situation import Situation
from companion.rules.hand.shapes import Decomposition
from companion.rules.hand.tile_counts import is_chow
from companion.rules.setting import Setting
from companion.tiles import SUITED, Tile

_SUIT_STARTS = (0, 9, 18)
_SUITS = [frozenset(SUITED[first : first + 9]) for first in _SUIT_STARTS]


class WholeHand(Struct, frozen=True, kw_only=True):
    """One reading of the tiles, together with the melds: what an ambition's test is given."""

    situation: Situation
    reading: Decomposition
    waits: list[Tile]
    chows: list[Tile]  # by lowest tile
    pongs: int
    kinds: set[Tile]


class FilipinoAmbition(Ambition[WholeHand], frozen=True, kw_only=True):
    adds_to_base: bool = True  # it has `ambitions.ID` and `markers.ID`
    replaces_base: bool = False  # it has `base_becomes.ID`
    weight: int = 1  # what it counts for in a tie, at a table with no prices at all
    excludes: tuple[str, ...] = ()  # those that no hand holds with it; either of the two may say so
    needs_play: bool = False  # a wait or a claimed set, which a dealt hand cannot have

    def settings(self) -> list[Setting]:
        in_place_of_base = self._price("base_becomes", "price")
        if not self.adds_to_base:
            return [in_place_of_base]
        markers = Setting(
            key=f"markers.{self.id}",
            kind="number",
            part="more_markers",
            needs=self.needs,
            later=True,
        )
        settings = [self._price("ambitions", "price"), markers]
        if self.replaces_base:
            settings.append(replace(in_place_of_base, means="", example=""))
        return settings


def _escalera(hand: WholeHand) -> bool:
    if len(hand.kinds) < 9:
        return False
    if hand.situation.rules.on("play.escalera_by_holding"):
        return any(map(hand.kinds.issuperset, _SUITS))
    starts = {tile.order for tile in hand.chows}
    return any({first, first + 3, first + 6} <= starts for first in _SUIT_STARTS)


def _paningit(hand: WholeHand) -> bool:
    if len(hand.waits) != 1:
        return False
    return any(is_chow(group) and group[1] == hand.waits[0] for group in hand.reading.sets)


def _back_to_back(hand: WholeHand) -> bool:
    if len(hand.waits) != 2 or len(hand.reading.pairs) != 1:
        return False
    back = hand.reading.pairs[0][0]
    if back not in hand.waits:
        return False
    pong = hand.waits[1] if back == hand.waits[0] else hand.waits[0]
    won_by_it = hand.situation.hand.winning in (pong, hand.situation.joker)
    return won_by_it and (pong, pong, pong) in hand.reading.sets


def _no_joker(situation: Situation) -> bool:
    held = situation.hand.concealed if situation.thrown else situation.hand.free
    return situation.joker is not None and situation.joker not in held


# In the order that they are shown.
AMBITIONS = (
    FilipinoAmbition(
        id="all_chow",
        name="All Chow",
        means="Five chows.",
        example="123m 456m 234p 678p 456s 99s",
        in_reading=lambda hand: len(hand.chows) == 5,
        excludes=("all_pong", "seven_pairs", "back_to_back"),
    ),
    FilipinoAmbition(
        id="all_pong",
        name="All Pong",
        means="Five pongs or {kong}s.",
        example="111m 555m 222p 888p 444s 99s",
        in_reading=lambda hand: hand.pongs == 5,
        excludes=("seven_pairs", "escalera", "paningit"),
    ),
    FilipinoAmbition(
        id="concealed",
        name="Concealed",
        means="No exposed set. A {secret} is fine.",
        example="111m 456m 234p 678p 456s 99s",
        in_situation=lambda situation: situation.hand.exposed == 0,
        excludes=("all_revealed",),
    ),
    FilipinoAmbition(
        id="all_revealed",
        name="All Revealed",
        means="Five sets exposed before the winning tile.",
        example="[111m] [456m] [234p] [678p] [555s] 9s +9s",
        in_situation=lambda situation: situation.hand.exposed == 5,
        excludes=("seven_pairs",),
        needs_play=True,
    ),
    FilipinoAmbition(
        id="before_the_fifth",
        name="Before the Fifth",
        means="Won by the table's fifth discard.",
        example="[222m] 456m 234p 678p 456s 99s",
    ),
    FilipinoAmbition(
        id="paningit",
        name="Paningit",
        means="Only one tile could win, in the middle of a chow.",
        example="[111m] 456m 234p 678p 99s 46s +5s",
        in_reading=_paningit,
        excludes=("single", "back_to_back"),
        needs_play=True,
        finishes="chow",
    ),
    FilipinoAmbition(
        id="single",
        name="Single",
        means="Only one tile could win.",
        example="[111m] 456m 234p 678p 99s 12s +3s",
        in_reading=lambda hand: len(hand.waits) == 1 and not _paningit(hand),
        excludes=("back_to_back",),
        needs_play=True,
    ),
    FilipinoAmbition(
        id="back_to_back",
        name="Back to Back",
        means="Two pairs waited, and one became a pong.",
        example="[111m] 456m 234p 678p 99s 22s +2s",
        in_reading=_back_to_back,
        needs_play=True,
        finishes="pong",
    ),
    FilipinoAmbition(
        id="escalera",
        name="Escalera",
        means="1 to 9 in one suit.",
        example="123s 456s 789s 111m 234p 99p",
        in_reading=_escalera,
        replaces_base=True,
        weight=2,
    ),
    FilipinoAmbition(
        id="seven_pairs",
        name="Seven Pairs",
        means="Seven pairs and one set.",
        example="11m 44m 77m 22p 55p 99p 88s 333s",
        in_reading=lambda hand: len(hand.reading.pairs) == 7,
        replaces_base=True,
        weight=2,
        needs="play.seven_pairs",
    ),
    FilipinoAmbition(
        id="full_flush",
        name="Full Flush",
        means="All one suit.",
        example="111s 222s 345s 567s 999s 88s",
        in_reading=lambda hand: any(map(hand.kinds.issubset, _SUITS)),
        weight=2,
    ),
    FilipinoAmbition(
        id="no_joker",
        name="No Joker",
        means="Won with no joker in hand.",
        example="[111m] 456m 234p 678p 456s 99s",
        in_situation=_no_joker,
        always_named=False,
        needs="play.jokers",
    ),
    FilipinoAmbition(
        id="robbed_kong",
        name="Robbed Kong",
        means="Won on the tile of another player's {sagasa}.",
        example="[123m] 456m 222p 678p 45s 99s +6s",
        finishes="chow",
        needs="play.robbed_kong",
        later=True,
    ),
    FilipinoAmbition(
        id="bisaklat",
        name="Bisaklat",
        means="The mano's dealt tiles already win.",
        example="123m 456m 234p 678p 456s 99s",
        adds_to_base=False,
        replaces_base=True,
        dealt=True,
        self_drawn_only=True,
    ),
)
BY_ID = {ambition.id: ambition for ambition in AMBITIONS}


def _whole_hand(situation: Situation, reading: Decomposition, waits: list[Tile]) -> WholeHand:
    sets = [*reading.sets, *(meld.tiles for meld in situation.hand.melds)]
    return WholeHand(
        situation=situation,
        reading=reading,
        waits=waits,
        chows=[group[0] for group in sets if is_chow(group)],
        pongs=sum(group[0] == group[1] for group in sets),
        kinds=set[Tile]().union(*sets, *reading.pairs),
    )


def ambitions_of(
    situation: Situation, readings: list[Decomposition], waits: list[Tile]
) -> dict[tuple[str, ...], Decomposition]:
    """Maps each list of ambitions that the hand holds to the first reading with it."""
    played = [ambition for ambition in AMBITIONS if ambition.is_played(situation.rules)]
    tests = {one.id: one.in_reading for one in played if one.in_reading}
    first: dict[tuple[str, ...], Decomposition] = {}
    for reading in readings:
        hand = _whole_hand(situation, reading, waits)
        first.setdefault(tuple(name for name, holds in tests.items() if holds(hand)), reading)
    # Four jokers give a thousand readings, so what holds for all of them is tested once.
    always = {one.id for one in played if one.in_situation and one.in_situation(situation)}
    always |= situation.flags
    return {
        tuple(name for name in BY_ID if name in names or name in always): reading
        for names, reading in first.items()
    }
