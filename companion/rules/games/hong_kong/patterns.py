"""The Hong Kong patterns, one record each, and which of them a winning hand holds."""

from collections.abc import Sequence

from companion.messages import Message, say
from companion.rules.games.ambition import Ambition
from companion.rules.games.hong_kong.outline import Outline
from companion.rules.games.situation import Situation
from companion.rules.setting import Setting
from companion.tiles import FLOWERS, Tile

LIMIT = None  # in place of a number of faan: it pays the table's limit


class Pattern(Ambition[Outline], frozen=True, kw_only=True):
    faan: int | None  # unless a table sets another number
    by_luck: bool = False  # it is for flowers or for the winning tile, and is listed with those
    flowers: int = 0  # how many flowers it takes
    replaces: tuple[str, ...] = ()  # the patterns that it is counted in place of

    @property
    def key(self) -> str:
        return f"limit_hands.{self.id}" if self.faan is None else f"faan.{self.id}"

    def settings(self) -> list[Setting]:
        if self.faan is None:
            return [self._price("limit_hands", "switch", default=True)]
        return [self._price("faan", "number", self.faan, "faan_of_luck" if self.by_luck else "")]


def _all_terminals(hand: Outline) -> bool:
    if hand.pongs.count("terminal") != 4 or hand.back == "simple":
        return False
    return hand.back == "terminal" or hand.honour_pair_is_terminal


def _four_concealed_pongs(hand: Outline) -> bool:
    return len(hand.pongs) == 4 and hand.concealed and hand.pongs_all_drawn


def _has_own(situation: Situation, four: Sequence[Tile]) -> bool:
    """Whether the garden holds the one of these four that has the seat's number."""
    wind = situation.seat_wind
    return wind is not None and four[wind.number - 1] in situation.hand.garden


def _replacement_was_thrown(situation: Situation) -> Message | None:
    if not situation.thrown:
        return None
    kong = situation.rules.word_in_sentence("kong")
    return say("rules.replacement_drawn", "A {kong}'s replacement tile is self-drawn.", kong=kong)


def _not_the_dealer(situation: Situation) -> Message | None:
    if situation.winner in (None, situation.dealer):
        return None
    name = situation.rules.word("heavenly")
    return say("rules.heavenly", "Only the dealer can have a {name}.", name=name)


def _not_the_dealers_first_discard(situation: Situation) -> Message | None:
    from_the_dealer = not situation.self_drawn and situation.discarder in (None, situation.dealer)
    if from_the_dealer and not situation.hand.melds:
        return None
    return say(
        "rules.earthly",
        "An {name} is won on the dealer's first discard, with nothing exposed.",
        name=situation.rules.word("earthly"),
    )


# In the order that a win lists them.
PATTERNS = (
    Pattern(
        id="self_drawn",
        name="Self-drawn",
        means="You drew the winning tile.",
        chinese="自摸",
        faan=1,
        by_luck=True,
        in_situation=lambda situation: situation.self_drawn,
        tickable=False,
        self_drawn_only=True,
    ),
    Pattern(
        id="seat_wind",
        name="Seat Wind",
        means="A pong of your seat's wind.",
        chinese="門風",
        example="111z 123m 456p 789s 55s",
        faan=1,
        in_reading=lambda hand: hand.seat_wind,
    ),
    Pattern(
        id="round_wind",
        name="Round Wind",
        means="A pong of the round's wind.",
        chinese="圈風",
        example="111z 234m 456p 789s 55s",
        faan=1,
        in_reading=lambda hand: hand.round_wind,
    ),
    Pattern(
        id="dragon_pong",
        name="Dragon Pong",
        means="Each pong of dragons.",
        chinese="三元牌",
        example="777z 123m 456p 789s 55s",
        faan=1,
        in_reading=lambda hand: hand.pongs.count("dragon"),
        most=2,
    ),
    Pattern(
        id="own_flower",
        name="Own Flower",
        means="The flower with your seat's number.",
        chinese="正花",
        example="1f",
        faan=1,
        by_luck=True,
        in_situation=lambda situation: _has_own(situation, FLOWERS[:4]),
        flowers=1,
    ),
    Pattern(
        id="own_season",
        name="Own Season",
        means="The season with your seat's number.",
        chinese="正花",
        example="5f",
        faan=1,
        by_luck=True,
        in_situation=lambda situation: _has_own(situation, FLOWERS[4:]),
        flowers=1,
    ),
    Pattern(
        id="no_flowers",
        name="No Flowers",
        means="No flower or season at all.",
        chinese="無花",
        faan=1,
        by_luck=True,
        in_situation=lambda situation: situation.flowers == 0,
        tickable=False,
    ),
    Pattern(
        id="all_flowers",
        name="All Flowers",
        means="All four, in place of your own.",
        chinese="一台花",
        example="1234f",
        faan=2,
        by_luck=True,
        in_situation=lambda situation: set(FLOWERS[:4]) <= set(situation.hand.garden),
        flowers=4,
        replaces=("own_flower",),
    ),
    Pattern(
        id="all_seasons",
        name="All Seasons",
        means="All four, in place of your own.",
        chinese="一台花",
        example="5678f",
        faan=2,
        by_luck=True,
        in_situation=lambda situation: set(FLOWERS[4:]) <= set(situation.hand.garden),
        flowers=4,
        replaces=("own_season",),
    ),
    Pattern(
        id="concealed",
        name="Concealed",
        means="No exposed set.",
        chinese="門前清",
        example="111m 456m 234p 678s 99s",
        faan=1,
        in_reading=lambda hand: hand.concealed,
    ),
    Pattern(
        id="all_chows",
        name="All Chows",
        means="Four chows and any pair.",
        chinese="平糊",
        example="123m 456m 234p 678s 99s",
        faan=1,
        in_reading=lambda hand: hand.chows == 4,
    ),
    Pattern(
        id="all_pongs",
        name="All Pongs",
        means="Four pongs or {kong}s.",
        chinese="對對糊",
        example="222m 222p 555p 555s 33z",
        faan=3,
        in_reading=lambda hand: len(hand.pongs) == 4,
    ),
    Pattern(
        id="mixed_terminals",
        name="Mixed Terminals",
        means="Pongs of 1s, 9s and honours only.",
        chinese="花么九",
        example="999m 111p 999s 333z 44z",
        faan=1,
        in_reading=lambda hand: hand.only_terminals_and_honours,
    ),
    Pattern(
        id="mixed_one_suit",
        name="Mixed One Suit",
        means="One suit with honours.",
        chinese="混一色",
        example="111s 345s 789s 333z 44z",
        faan=3,
        in_reading=lambda hand: hand.suits == 1 and hand.honours,
    ),
    Pattern(
        id="pure_one_suit",
        name="Pure One Suit",
        means="One suit, no honours.",
        chinese="清一色",
        example="111m 333m 555m 789m 99m",
        faan=7,
        in_reading=lambda hand: hand.suits == 1 and not hand.honours,
    ),
    Pattern(
        id="seven_pairs",
        name="Seven Pairs",
        means="In place of {concealed}.",
        chinese="七對子",
        example="11m 44m 22p 55p 88s 33z 66z",
        faan=4,
        in_reading=lambda hand: hand.seven_pairs,
        replaces=("concealed",),
        needs="play.seven_pairs",
    ),
    Pattern(
        id="small_dragons",
        name="Small Dragons",
        means="Two dragon pongs and a dragon pair.",
        chinese="小三元",
        example="555z 666z 77z 789m 111p",
        faan=5,
        in_reading=lambda hand: hand.pongs.count("dragon") == 2 and hand.back == "dragon",
        replaces=("dragon_pong",),
    ),
    Pattern(
        id="great_dragons",
        name="Great Dragons",
        means="Three dragon pongs.",
        chinese="大三元",
        example="555z 666z 777z 234s 22m",
        faan=8,
        in_reading=lambda hand: hand.pongs.count("dragon") == 3,
        replaces=("dragon_pong",),
    ),
    Pattern(
        id="small_winds",
        name="Small Winds",
        means="Three wind pongs and a wind pair.",
        chinese="小四喜",
        example="111z 222z 333z 44z 234s",
        faan=6,
        in_reading=lambda hand: hand.pongs.count("wind") == 3 and hand.back == "wind",
        replaces=("seat_wind", "round_wind"),
    ),
    Pattern(
        id="thirteen_orphans",
        name="Thirteen Orphans",
        means="Every 1, 9 and honour, and one more.",
        chinese="十三么",
        example="119m 19p 19s 1234567z",
        faan=LIMIT,
        in_reading=lambda hand: hand.orphans,
    ),
    Pattern(
        id="nine_gates",
        name="Nine Gates",
        means="1112345678999 and one more, concealed.",
        chinese="九子連環",
        example="11123455678999m",
        faan=LIMIT,
        in_reading=lambda hand: hand.nine_gates,
    ),
    Pattern(
        id="four_concealed_pongs",
        name="Four Concealed Pongs",
        means="None finished by a discard.",
        chinese="坎坎糊",
        example="222m 222p 555p 555s 3z +3z",
        faan=LIMIT,
        in_reading=_four_concealed_pongs,
    ),
    Pattern(
        id="all_honours",
        name="All Honours",
        means="Winds and dragons only.",
        chinese="字一色",
        example="111z 222z 555z 666z 44z",
        faan=LIMIT,
        in_reading=lambda hand: hand.suits == 0,
    ),
    Pattern(
        id="all_terminals",
        name="All Terminals",
        means="1s and 9s only.",
        chinese="清么九",
        example="111p 999p 111s 999s 11m",
        faan=LIMIT,
        in_reading=_all_terminals,
    ),
    Pattern(
        id="great_winds",
        name="Great Winds",
        means="Four wind pongs.",
        chinese="大四喜",
        example="111z 222z 333z 444z 22s",
        faan=LIMIT,
        in_reading=lambda hand: hand.pongs.count("wind") == 4,
    ),
    Pattern(
        id="four_kongs",
        name="Four Kongs",
        means="Four declared {kong}s.",
        chinese="十八羅漢",
        example="[2222m] [2222p] [5555p] [5555s] 22z",
        faan=LIMIT,
        in_reading=lambda hand: hand.kongs == 4,
    ),
    Pattern(
        id="robbed_kong",
        name="Robbed Kong",
        means="Won on a tile being added to a pong.",
        chinese="搶槓",
        example="[123m] 222p 789p 45s 99s +6s",
        faan=1,
        by_luck=True,
        finishes="chow",
    ),
    Pattern(
        id="last_tile",
        name="Last Tile",
        means="Won on the wall's last tile or the last discard.",
        chinese="海底撈月",
        faan=1,
        by_luck=True,
    ),
    Pattern(
        id="kong_replacement",
        name="Kong Replacement",
        means="Won on the tile drawn after a {kong}.",
        chinese="槓上開花",
        faan=1,
        by_luck=True,
        self_drawn_only=True,
        why_impossible=_replacement_was_thrown,
    ),
    Pattern(
        id="heavenly",
        name="Heavenly Hand",
        means="The dealer's dealt tiles win.",
        chinese="天糊",
        faan=LIMIT,
        dealt=True,
        self_drawn_only=True,
        why_impossible=_not_the_dealer,
    ),
    Pattern(
        id="earthly",
        name="Earthly Hand",
        means="Won on the dealer's first discard.",
        chinese="地糊",
        faan=LIMIT,
        why_impossible=_not_the_dealers_first_discard,
    ),
)
BY_ID = {pattern.id: pattern for pattern in PATTERNS}


def of_the_win(situation: Situation) -> list[str]:
    """Returns the patterns that follow from how the hand was won, and so are never ticked."""
    following = [
        pattern.id
        for pattern in PATTERNS
        if not pattern.tickable and pattern.in_situation and pattern.in_situation(situation)
    ]
    return [*sorted(situation.flags), *following]


def _times_held(pattern: Pattern, situation: Situation, outline: Outline) -> int:
    if pattern.in_reading:
        return pattern.in_reading(outline)
    if pattern.in_situation:
        return pattern.in_situation(situation)
    return pattern.id in situation.flags


def patterns_of(situation: Situation, outline: Outline) -> tuple[str, ...]:
    """Returns the ids of the patterns that count, each as many times as it does."""
    rules = situation.rules
    held = [
        pattern
        for pattern in PATTERNS
        for _ in range(_times_held(pattern, situation, outline))
        if pattern.is_played(rules)
    ]
    # A pattern that the table has switched off replaces nothing.
    replaced = {name for pattern in held for name in pattern.replaces if rules.on(pattern.key)}
    return tuple(pattern.id for pattern in held if pattern.id not in replaced)
