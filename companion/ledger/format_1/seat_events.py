"""Converts a format 1 event, which names seats, into one that names people."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.errors import IllegalError, InputError
from companion.fields import Fields
from companion.ledger.model import events
from companion.ledger.model.events import (
    LONGEST_NOTE,
    MOST_ENTRIES,
    MOST_PLAYERS,
    POT,
    Seating,
    Transfer,
)
from companion.ledger.playback.apply_seating import read_name, reseated
from companion.messages import say
from companion.rules.api.requests import CALL_FIELDS, TIE_FIELDS, read_call, read_tie
from companion.rules.hand.notation import parse_tile
from companion.rules.house.rules import HouseRules
from companion.rules.money import LARGEST_AMOUNT, parse_amount

HUGE = 1 << 62
INSTANT_MONEY = ("kong", "secret", "sagasa", "pick", "beauty", "news")
ON_ANY = ("event", "note", "by", "at", "id", "agreed", "repriced", "moves")
FIELDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*INSTANT_MONEY, "dead_hand", "false_win", "mano"), ("seat",)),
    **dict.fromkeys(("opening_flowers", "flowers"), ("seat", "count")),
    **dict.fromkeys(("doubles", "draw", "resume", "note"), ()),
    **dict.fromkeys(("bonus", "sit"), ("seat", "name")),
    "joker": ("tile",),
    "win": (*CALL_FIELDS, "rules"),
    "tie": tuple(TIE_FIELDS),
    "pay": ("from", "to", "cents", "amount"),
    "paid": ("line", "transfers"),
    "cash_out": ("player", "transfers"),
    "handover": ("transfers",),
    "void": ("line",),
    "correct": ("line", "entry"),
    "rules": ("rules",),
    "swap": ("seat", "other"),
    "end": ("pot",),
}
_ALLOWED = {kind: dict.fromkeys((*ON_ANY, *names)) for kind, names in FIELDS.items()}


@dataclass(frozen=True)
class SeatEvent:
    kind: str
    fields: Fields

    @property
    def target(self) -> int:
        return self.fields.whole("line", 1, MOST_ENTRIES)

    @property
    def inner(self) -> "SeatEvent":
        inner = seat_event(self.fields.need("entry"))
        if inner.kind in ("void", "correct"):
            raise InputError(
                say(
                    "ledger.nested",
                    "A correction holds an ordinary entry, not a void or a correction.",
                )
            )
        return inner

    def text(self, name: str) -> str:
        longest = LONGEST_NOTE if name == "note" else 200
        return self.fields.text(name, longest) if self.fields.has(name) else ""

    @property
    def note(self) -> str:
        return "" if self.kind == "note" else self.text("note")


def seat_event(source: object) -> SeatEvent:
    fields = Fields(source, say("ledger.an_entry", "An entry"))
    kind = fields.values.get("event")
    if not isinstance(kind, str) or kind not in FIELDS:
        kind = fields.choice("event", FIELDS)
    fields.only(_ALLOWED[kind])
    return SeatEvent(kind, fields)


def read_transfers(fields: Fields, key: str) -> tuple[Transfer, ...]:
    transfers = []
    for source in fields.many(key, MOST_PLAYERS):
        item = Fields(source, say("ledger.a_transfer", "A transfer"))
        payer, receiver = (item.whole(end, POT, MOST_PLAYERS - 1) for end in ("from", "to"))
        transfers.append(Transfer(payer, receiver, item.whole("cents", 1, HUGE)))
    return tuple(transfers)


@dataclass
class SeatReader:
    """The table against which seats are read."""

    seats: Seating
    rules: HouseRules
    read_rules: Callable[[object], HouseRules]
    number_for: Callable[[str], int]

    def person(self, seat: int) -> int:
        person = self.seats[seat]
        if person is None:
            raise IllegalError(say("ledger.empty_seat", "Nobody sits in seat {seat}.", seat=seat))
        return person

    def follow(self, event: events.AnyEvent) -> None:
        """Updates the seats after an event, for reading the events that follow it."""
        if isinstance(event, events.Swap):
            first, second = self.seats.index(event.player), self.seats.index(event.other)
            self.seats = reseated(self.seats, {first: event.other, second: event.player})
        elif isinstance(event, events.Move):
            vacated = self.seats.index(event.player)
            self.seats = reseated(self.seats, {vacated: None, event.seat: event.player})
        elif isinstance(event, events.Sit):
            self.seats = reseated(self.seats, {event.seat: event.player})

    def _at(self, fields: Fields, key: str) -> int:
        return self.person(fields.seat(key))

    def _maybe(self, seat: int | None) -> int | None:
        return None if seat is None else self.person(seat)

    def _among(self, seats: list[int]) -> tuple[int, ...]:
        return tuple(person for seat in seats if (person := self.seats[seat]) is not None)

    def _win(self, fields: Fields) -> events.Win:
        if "discarder" not in fields.values:
            raise InputError(
                say("ledger.no_discarder", 'A win needs "discarder": a seat, or null for bunot.')
            )
        winner = self._at(fields, "winner")
        if (
            fields.has("rules")
            and self.read_rules(fields.need("rules")).preset.id != self.rules.preset.id
        ):
            raise IllegalError(
                say(
                    "ledger.other_rules",
                    'A win is played under the night\'s rules. Use a "rules" event first.',
                )
            )
        call = read_call(fields)
        return events.Win(
            winner,
            self._maybe(call.discarder),
            hand=call.hand,
            ambitions=None if call.ambitions is None else tuple(call.ambitions),
            faan=call.faan,
            flowers=call.flowers,
            bonuses=tuple(call.bonuses),
            flags=tuple(call.flags),
            liable=self._maybe(call.liable),
            away=self._among(call.away),
            joker=call.joker,
            dealer=self.person(call.dealer) if fields.has("dealer") else None,
            round_wind=call.round_wind if fields.has("round_wind") else None,
            draws=call.draws if fields.has("draws") else None,
        )

    def _tie(self, fields: Fields) -> events.Tie:
        tie = read_tie(fields)
        claims = tuple(
            events.Claim(
                self.person(one.seat),
                hand=one.hand,
                flowers=one.flowers,
                flags=tuple(one.flags),
                bonuses=tuple(one.bonuses),
                ambitions=None if one.ambitions is None else tuple(one.ambitions),
                faan=one.faan,
            )
            for one in tie.claims
        )
        return events.Tie(
            self.person(tie.discarder),
            claims,
            tile=tie.tile,
            dead=self._among(tie.dead),
            flags=tuple(tie.flags),
            liable=self._maybe(tie.liable),
            away=self._among(tie.away),
            joker=tie.joker,
            dealer=self.person(tie.dealer) if fields.has("dealer") else None,
            round_wind=tie.round_wind if fields.has("round_wind") else None,
            draws=tie.draws if fields.has("draws") else None,
        )

    def _pay(self, fields: Fields) -> events.Pay:
        if fields.has("amount"):
            cents = parse_amount(fields.need("amount"), self.rules.currency)
            fields = Fields(fields.values | {"cents": cents})
        cents = fields.whole("cents", 1, LARGEST_AMOUNT)
        return events.Pay(self._at(fields, "from"), self._at(fields, "to"), cents)

    def _swap(self, fields: Fields) -> events.Swap | events.Move:
        first, second = fields.seat("seat"), fields.seat("other")
        if self.seats[first] is None:
            return events.Move(self.person(second), first)
        if self.seats[second] is None:
            return events.Move(self.person(first), second)
        return events.Swap(self.person(first), self.person(second))

    def _handed_over(self, source: SeatEvent) -> events.Paid | events.CashOut | events.Handover:
        fields = source.fields
        transfers = read_transfers(fields, "transfers") if fields.has("transfers") else None
        if source.kind == "paid":
            return events.Paid(source.target, transfers=transfers)
        if source.kind == "cash_out":
            return events.CashOut(fields.whole("player", 0, MOST_PLAYERS - 1), transfers=transfers)
        fields.need("transfers")
        return events.Handover(transfers=transfers)

    def ordinary(self, source: SeatEvent) -> events.Ordinary:
        """Reads any event but a void or a correction."""
        kind, fields = source.kind, source.fields
        if kind in INSTANT_MONEY:
            return events.Declared(self._at(fields, "seat"), kind)
        match kind:
            case "win":
                return self._win(fields)
            case "tie":
                return self._tie(fields)
            case "opening_flowers" | "flowers":
                count = fields.whole("count", 0, 36)
                return events.Flowers(self._at(fields, "seat"), count, kind == "opening_flowers")
            case "bonus":
                return events.Bonus(self._at(fields, "seat"), read_name(fields.need("name")))
            case "dead_hand":
                return events.DeadHand(self._at(fields, "seat"))
            case "false_win":
                return events.FalseWin(self._at(fields, "seat"))
            case "mano":
                return events.Mano(self._at(fields, "seat"))
            case "doubles":
                return events.Doubles()
            case "joker":
                return events.Joker(parse_tile(fields.text("tile")))
            case "draw":
                return events.Draw()
            case "pay":
                return self._pay(fields)
            case "paid" | "cash_out" | "handover":
                return self._handed_over(source)
            case "rules":
                return events.ChangeRules(self.read_rules(fields.need("rules")).in_full())
            case "swap":
                return self._swap(fields)
            case "sit":
                name, seat = read_name(fields.need("name")), fields.seat("seat")
                return events.Sit(name, seat, self.seats[seat], self.number_for(name))
            case "end":
                keep = fields.has("pot") and fields.choice("pot", ("return", "keep")) == "keep"
                return events.End("keep" if keep else "return")
            case "resume":
                return events.Resume()
        return events.Note(fields.text("note", LONGEST_NOTE))
