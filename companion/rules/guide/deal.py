"""The deal, step by step, with the state of the four walls at each step for a page to draw.

A stack is numbered `18 * seat + place`, where `seat` owns its wall and `place` counts from 0 at
that player's right. Tiles are taken clockwise: leftwards along a wall, then from the right end of
the wall of the seat before.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from companion.fields import SEATS
from companion.messages import Message, joined, say
from companion.rules.games.game import Step
from companion.rules.house.rules import HouseRules
from companion.rules.referee.dice import Rolls, counted_from, read_dice, wall_in_words
from companion.rules.seats import Name, in_turn_after, seat_names, seats_playing

STACKS = 18  # in one wall
_EXAMPLE_ROLL = [3, 5]
Arrow = Literal["tiles", "replacements", "turns"]  # what moves the way that the arrow points


class StackMark(Struct, frozen=True):
    """Neighbouring stacks that a step is about, and what to write beside them."""

    stacks: list[int]
    label: str = ""


class DealStep(Struct, frozen=True, kw_only=True):
    title: Message
    says: Message
    heights: list[int]  # the tiles in each stack as the step begins
    marks: list[StackMark]
    reserve: list[int]  # the stacks that mark the flower wall, or that make the dead wall
    held: list[int]  # each seat's tiles as the step ends
    labels: list[str]  # beside each seat: its numbers in a count, or its place in a round
    arrow: Arrow | None
    arrow_at: int  # the stack that the arrow starts from


class DrawnDeal(Struct, frozen=True, kw_only=True):
    mano: int
    dice: list[int]
    is_example: bool  # nobody has rolled, so `dice` are made up
    wall: int
    walls_to_pick: list[int]  # where the mano picks the wall: the ones to pick from
    reserve_name: Message
    steps: list[DealStep]


def _clockwise_from_the_right_end(wall: int) -> list[int]:
    walls = [(wall - turn) % 4 for turn in SEATS]
    return [seat * STACKS + place for seat in walls for place in range(STACKS)]


class _Table:
    """The walls and the hands, as they change during the deal."""

    def __init__(self, wall: int, total: int) -> None:
        ring = _clockwise_from_the_right_end(wall)
        self.counted = ring[:total]
        self.in_order = ring[total:] + ring[:total]  # from the break, all the way round
        self.heights = [2] * len(ring)
        self.held = [0, 0, 0, 0]
        self.reserve: list[int] = []

    def standing(self) -> list[int]:
        return [stack for stack in self.in_order if self.heights[stack]]

    def take(self, seat: int, tiles: int) -> list[int]:
        """Moves the next tiles to a seat's hand, and returns the stacks that they came from."""
        stacks = []
        for _ in range(tiles):
            stacks.append(self.standing()[0])
            self.heights[stacks[-1]] -= 1
        self.held[seat] += tiles
        return list(dict.fromkeys(stacks))

    def step(
        self,
        words: Step,
        marks: Sequence[StackMark] = (),
        labels: dict[int, str] | None = None,
        arrow: Arrow | None = None,
        before: list[int] | None = None,
    ) -> DealStep:
        """Makes a step of the table as it is, or with the walls as they were `before`."""
        heights = before or self.heights
        standing = [stack for stack in self.in_order if heights[stack]]
        return DealStep(
            title=words.title,
            says=words.says,
            heights=list(heights),
            marks=list(marks),
            reserve=list(self.reserve),
            held=list(self.held),
            labels=[(labels or {}).get(seat, "") for seat in SEATS],
            arrow=arrow,
            arrow_at=standing[-1] if arrow == "replacements" else standing[0],
        )


def _building(players: int) -> Step:
    says = say(
        "guide.deal_build_says",
        "Shuffle face down. Build four walls, each 18 stacks long and two tiles high, "
        "and push them into a square.",
    )
    if players < 4:
        says = joined([says, say("guide.deal_build_all", "An empty seat has a wall too.")])
    return Step(say("guide.deal_build", "Build the walls"), says)


def _finding_the_wall(table: _Table, mano: int, wall: int, whose: Message) -> DealStep:
    total = len(table.counted)
    says = say(
        "guide.deal_count_walls",
        "Count {total} walls to the right, starting with the roller's own.",
        total=total,
    )
    lands = say("guide.deal_lands_on", "That is {wall}.", wall=whose)
    if counted_from(mano, total) != wall:
        lands = say(
            "guide.deal_skips_own",
            "The mano never breaks their own, so take the next: {wall}.",
            wall=whose,
        )
    counts = range(1, total + 1)
    labels = {
        seat: ", ".join(str(count) for count in counts if counted_from(mano, count) == seat)
        for seat in SEATS
    }
    words = Step(say("guide.deal_find", "Find the wall"), joined([says, lands]))
    return table.step(words, [_whole_wall(wall)], labels)


def _picking_the_wall(table: _Table, wall: int) -> DealStep:
    says = say("guide.deal_pick_wall", "The mano picks any other player's wall.")
    return table.step(Step(say("guide.deal_find", "Find the wall"), says), [_whole_wall(wall)])


def _whole_wall(wall: int) -> StackMark:
    return StackMark(list(range(wall * STACKS, (wall + 1) * STACKS)))


def _counting_stacks(table: _Table, whose: Message) -> DealStep:
    total = len(table.counted)
    says = say(
        "guide.deal_count_stacks",
        "Count {total} stacks along {wall}, from the right end as its player sees it.",
        total=total,
        wall=whose,
    )
    first, *between, last = table.counted
    marks = [StackMark([first], "1"), StackMark(between), StackMark([last], str(total))]
    words = Step(say("guide.deal_count", "Count the stacks"), says)
    return table.step(words, [mark for mark in marks if mark.stacks])


def _breaking(rules: HouseRules, table: _Table) -> DealStep:
    """Sets aside a dead wall, or lifts the last stack counted to mark the flower wall."""
    dealing = rules.game.dealing
    if dealing.dead_wall:
        table.reserve = table.in_order[-dealing.dead_wall // 2 :]
    else:
        before_last, last = table.counted[-2:]
        table.heights[before_last], table.heights[last] = 4, 0
        table.reserve = [before_last]
    return table.step(dealing.breaking, arrow="tiles")


def _handful_in_words(tiles: int, is_first: bool) -> Step:
    if tiles == 1:
        return Step(
            say("guide.deal_one_each", "One more each"),
            say("guide.deal_one_each_says", "In the same order, each takes a single tile."),
        )
    blanks = {"tiles": tiles, "stacks": tiles // 2}
    if is_first:
        return Step(
            say("guide.deal_each", "{tiles} tiles each", tiles=tiles),
            say(
                "guide.deal_each_says",
                "In the order shown, each takes {stacks} stacks: {tiles} tiles. "
                "Turns go counter-clockwise, but tiles come off the wall clockwise.",
                **blanks,
            ),
        )
    return Step(
        say("guide.deal_again", "{tiles} more each", tiles=tiles),
        say(
            "guide.deal_again_says",
            "Go round again in the same order. Where a wall ends, carry on into the next.",
        ),
    )


def _taking_tiles(rules: HouseRules, table: _Table, order: list[int]) -> Iterator[DealStep]:
    """One step for each time round the table, and one for the first player's extra tile."""
    dealing = rules.game.dealing
    labels = {seat: str(place) for place, seat in enumerate(order, 1)}
    for number, tiles in enumerate(dealing.handfuls):
        before = list(table.heights)
        marks = [StackMark(table.take(seat, tiles), labels[seat]) for seat in order]
        if tiles == 1:  # two players share a stack, so it cannot bear one number
            marks = [StackMark(list(dict.fromkeys(mark.stacks[0] for mark in marks)))]
        yield table.step(_handful_in_words(tiles, number == 0), marks, labels, before=before)
    before = list(table.heights)
    extra = StackMark(table.take(order[0], 1), "1")
    yield table.step(dealing.extra_tile, [extra], {order[0]: "1"}, before=before)


def drawn_deal(
    rules: HouseRules, rolls: Rolls, names: Sequence[Name] = (), picked: int | None = None
) -> DrawnDeal:
    """Plays out the deal for these dice, or for an example roll if the wall's is not given.

    `picked` is the wall that the mano chose, at a table where the dice do not choose it.
    """
    dice, away = rolls.wall_dice or _EXAMPLE_ROLL, rolls.away
    rolled = Rolls(seat=rolls.seat, mano_dice=rolls.mano_dice, wall_dice=dice, away=away)
    answer = read_dice(rules, rolled, names)
    mano, playing = answer.mano, seats_playing(away)
    wall = answer.wall_break.wall if answer.wall_break else None
    to_pick = in_turn_after(mano, playing)[:-1] if wall is None else []
    if wall is None:
        wall = picked if picked is not None and picked in to_pick else to_pick[0]
    table, whose = _Table(wall, sum(dice)), wall_in_words(wall, mano, away, seat_names(names))
    order, dealing = [mano, *in_turn_after(mano, playing)[:-1]], rules.game.dealing
    steps = [
        table.step(_building(len(playing))),
        _picking_the_wall(table, wall) if to_pick else _finding_the_wall(table, mano, wall, whose),
        _counting_stacks(table, whose),
        _breaking(rules, table),
        *_taking_tiles(rules, table, order),
        table.step(dealing.replacing_flowers, arrow="replacements"),
        *map(table.step, rules.game.before_play(rules, len(playing))),
        table.step(dealing.first_discard, arrow="turns"),
    ]
    return DrawnDeal(
        mano=mano,
        dice=dice,
        is_example=not rolls.wall_dice,
        wall=wall,
        walls_to_pick=to_pick,
        reserve_name=dealing.reserve_name,
        steps=steps,
    )
