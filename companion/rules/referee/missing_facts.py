"""Builds a question for each fact that a shown hand may lack, with answers to try."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.hand.hand import Hand, Meld
from companion.rules.house.rules import HouseRules
from companion.rules.referee.verdict import Verdict, free_tiles_of
from companion.tiles import FLOWERS, Tile, is_set

QuestionKind = Literal[
    "joker", "kong", "last_tile", "winner", "self_drawn", "winning_tile", "garden", "flowers",
    "exposed",
]  # fmt: skip
_NO_FLOWERS = say("rules.no_flowers", "No flowers")


class Amendment(Struct, frozen=True, kw_only=True):
    """One answer to a question: its button, and what it changes in the request."""

    label: Message
    tiles: list[Tile] = []  # to draw on its button
    hand: str | None = None
    flowers: int | None = None


class RefereeQuestion(Struct, frozen=True, kw_only=True):
    kind: QuestionKind
    says: Message
    decides: bool = True  # whether the verdict waits for it, and not only the money
    options: list[Amendment] = []
    dismiss: Message | None = None  # the answer that leaves the call as it is
    seat: int | None = None  # in a tie: whose hand it is about


class MissingFacts(Struct, frozen=True):
    """A question, and sample answers that show whether it is worth asking."""

    question: RefereeQuestion
    trials: list[Amendment]  # it is worth asking if one of these comes out otherwise


def _trial(hand: Hand) -> Amendment:
    return Amendment(label=Message("", "", {}), hand=str(hand))


def _locking(hand: Hand, taken: Collection[Tile], meld: Meld, was: Meld | None = None) -> Hand:
    left = Counter(hand.concealed) - Counter(taken)
    melds = [*(other for other in hand.melds if other != was), meld]
    return replace(hand, concealed=tuple(left.elements()), melds=tuple(sorted(melds)))


def _kongs_to_declare(rules: HouseRules, hand: Hand) -> Iterator[Amendment]:
    def option(word: Message, declared: Hand, four: tuple[Tile, ...]) -> Amendment:
        return Amendment(label=word, tiles=list(four), hand=str(declared))

    secret = rules.word("secret")
    for tile, count in Counter(hand.concealed).items():
        four, pong = (tile,) * 4, Meld((tile,) * 3)
        if count == 4:
            yield option(rules.word("kong"), _locking(hand, four, Meld(four)), four)
            yield option(secret, _locking(hand, four, Meld(four, secret=True)), four)
        elif pong in hand.melds:
            yield option(rules.word("kong"), _locking(hand, [tile], Meld(four), was=pong), four)
    for special in rules.game.special_sets:
        if len(special.tiles) == 4 and set(special.tiles) <= set(hand.concealed):
            declared = _locking(hand, special.tiles, Meld(special.tiles, secret=True))
            yield option(rules.word(special.id), declared, special.tiles)


def about_a_kong(rules: HouseRules, hand: Hand) -> MissingFacts | None:
    """Asks whether four tiles that are shown loose were declared as a set."""
    options = list(_kongs_to_declare(rules, hand))
    if not options:
        return None
    says = say("rules.ask_kong", "Did you declare a {kong}?", kong=rules.word_in_sentence("kong"))
    if special := [option for option in options if len(set(option.tiles)) > 1]:
        says = say("rules.ask_declared", "Did you declare {name}?", name=special[0].label)
        if len(options) > 1:
            says = say("rules.ask_declared_any", "Did you declare one of these?")
    question = RefereeQuestion(
        kind="kong",
        says=says,
        options=options,
        dismiss=say("rules.no", "No"),
    )
    return MissingFacts(question, options)


def about_the_last_tile(verdict: Verdict) -> RefereeQuestion | None:
    """Returns a question about the winning tile, if the hand is one tile short.

    Players often leave the claimed discard out of the hand.
    """
    situation = verdict.situation
    hand, rules = situation.hand, situation.rules
    if verdict.id not in ("waiting", "off") or hand.winning or situation.dealt:
        return None
    # Where advice is off, a list of the waits would be advice.
    tiles = verdict.waits if rules.on("play.advice") else free_tiles_of(situation).drawable()
    if not tiles:
        return None
    joker, copies = situation.joker, hand.in_play.count(situation.joker)
    if joker and copies < rules.number("play.joker_copies"):
        tiles = [*tiles, joker]
    return RefereeQuestion(
        kind="last_tile",
        says=say("rules.ask_last_tile", "One tile short. Did you win on one of these?"),
        options=[
            Amendment(
                label=rules.tile_name(tile), tiles=[tile], hand=str(replace(hand, winning=tile))
            )
            for tile in tiles
        ],
        dismiss=say("rules.not_yet", "Not yet"),
    )


def about_the_winning_tile(verdict: Verdict) -> MissingFacts | None:
    """Asks which tile won, if none is marked."""
    hand, sets = verdict.situation.hand, verdict.situation.rules.game.sets
    if hand.winning or verdict.situation.dealt:
        return None
    question = RefereeQuestion(
        kind="winning_tile",
        says=say("rules.ask_winning_tile", "Which tile won?"),
        dismiss=say("rules.dont_know", "I don't know"),
    )
    trials = [_trial(hand.won_by(tile, sets)) for tile in dict.fromkeys(hand.concealed)]
    return MissingFacts(question, trials)


def about_the_garden(verdict: Verdict, elsewhere: Collection[Tile] = ()) -> MissingFacts | None:
    """Asks which flowers are held, where their faces count. Others hold those `elsewhere`."""
    situation = verdict.situation
    hand, count = situation.hand, situation.flowers
    if not situation.rules.game.flowers_by_face or count == len(hand.garden):
        return None
    unseen = [tile for tile in FLOWERS if tile not in (*hand.garden, *elsewhere)]
    own = situation.seat_wind.number if situation.seat_wind else 1
    best_first = sorted(unseen, key=lambda tile: (tile.number - own) % 4 != 0)
    room = len(unseen) if count is None else count - len(hand.garden)
    gardens = [best_first[:2][:room], unseen[:room], unseen[::-1][:room]]
    trials = [_trial(replace(hand, garden=(*hand.garden, *more))) for more in gardens]
    options = [Amendment(label=_NO_FLOWERS, flowers=0)] if count is None else []
    says = say("rules.ask_garden", "Any flowers? They count for faan, and so does having none.")
    if count is not None:
        says = say("rules.ask_which_flowers", "Which flowers are they? Your own count for faan.")
    dismiss = say("rules.skip", "Skip")
    question = RefereeQuestion(kind="garden", says=says, options=options, dismiss=dismiss)
    return MissingFacts(question, [*options, *trials])


def about_no_flowers(verdict: Verdict) -> MissingFacts | None:
    """Asks whether the garden is empty, in a game where only the number of flowers counts."""
    if verdict.situation.rules.game.flowers_by_face or verdict.situation.flowers is not None:
        return None
    options = [Amendment(label=_NO_FLOWERS, flowers=0)]
    question = RefereeQuestion(
        kind="flowers",
        says=say("rules.ask_flowers", "Any flowers? A win with none earns more."),
        options=options,
        dismiss=say("rules.some_flowers", "Some flowers"),
    )
    return MissingFacts(question, options)


def about_exposure(verdict: Verdict) -> MissingFacts | None:
    """Asks whether a set was exposed, since tiles in one row all look concealed."""
    hand = verdict.situation.hand
    if verdict.id != "win" or hand.exposed or verdict.situation.dealt or not verdict.reading:
        return None
    natural = Counter(tile for tile in hand.concealed if tile != verdict.situation.joker)
    sets = [tiles for tiles in verdict.reading.sets if is_set(tiles) and Counter(tiles) <= natural]
    question = RefereeQuestion(
        kind="exposed", says=say("rules.ask_exposed", "Was every set concealed?")
    )
    return MissingFacts(question, [_trial(_locking(hand, tiles, Meld(tiles))) for tiles in sets])


def about_a_complete_hand(verdict: Verdict, elsewhere: Collection[Tile] = ()) -> list[MissingFacts]:
    """Lists all that may be unknown about a complete hand, in the order to ask."""
    if not verdict.reading:
        return []
    every = (
        about_the_winning_tile(verdict),
        about_the_garden(verdict, elsewhere),
        about_no_flowers(verdict),
        about_exposure(verdict),
    )
    return [missing for missing in every if missing]
