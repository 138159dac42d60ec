"""The events that move money within a hand.

An entry keeps the amounts that were agreed, with what they rested on (`given`). They stand for as
long as that is unchanged, whatever a later release would say; a void or a correction that changes
it has them worked out again, and stores the new amounts in its own line (`repriced`).
"""

from collections.abc import Callable

from companion.errors import IllegalError
from companion.fields import SEATS, Fields, Json
from companion.ledger import jai_alai
from companion.ledger.deal import pass_the_deal
from companion.ledger.events import GARDEN_SUFFIXES, INSTANT
from companion.ledger.night import Entry, Night, ThisHand
from companion.rules.house.reading import read_rules
from companion.rules.money import Amount
from companion.rules.referee.check import CheckAnswer, judge_call
from companion.rules.referee.table_money import (
    false_mahjong,
    from_each,
    instant_price,
    read_joker,
    require_doubles,
)
from companion.rules.referee.tie import judge_tie
from companion.rules.released.answers import check_json
from companion.rules.released.requests import CALL_FIELDS, TIE_FIELDS, read_call, read_tie
from companion.rules.seats import NOTHING, Payments


class Bill:
    """Prices one entry's parts, and notes them for storing."""

    def __init__(self, night: Night, entry: Entry) -> None:
        self.night, self.entry = night, entry
        given = {"rules": night.rules_line, "doubles": night.hand.doubles}
        if entry.event["event"] in ("win", "tie", "false_win"):
            given |= {key: fact for key, fact in night.facts.items() if key != "flags"}
        agreed = entry.event.get("agreed", {})
        self.agreed: Json = {}
        for terms in (agreed, *entry.later_agreed):
            self.agreed |= terms if terms.get("given", given) == given else {}
        # Typed by a person, "payments" is the whole of the entry, whatever happens around it.
        self.typed = "payments" in agreed and "given" not in agreed
        self.record: Json = {"given": given}
        entry.frozen["agreed"] = agreed if self.typed else self.record

    def charge(self, part: str, words: str, price: Callable[[], Payments]) -> None:
        if part in self.agreed:
            payments = tuple(self.agreed[part])
        else:
            payments = NOTHING if self.typed else price()
            self.entry.priced_afresh |= not self.typed
        self.record[part] = list(payments)
        self.night.book(self.entry, words, payments)

    def instant(self, part: str, words: str, seat: int, price: Callable[[], Amount]) -> None:
        night = self.night
        times = 1 + night.hand.doubles
        self.charge(part, words, lambda: from_each(night.rules, seat, price() * times))

    def listed(self, part: str, key: str, seat: int, words: str = "") -> None:
        rules = self.night.rules
        words = words or str(rules.word(key))
        self.instant(part, words, seat, lambda: instant_price(rules, key))


def _grow_garden(bill: Bill, seat: int, count: int, suffix: str = "") -> None:
    hand, rules = bill.night.hand, bill.night.rules
    hand.gardens[seat] = max(count, hand.gardens.get(seat, 0))
    if (total := sum(hand.gardens.values())) > rules.game.most_flowers:
        raise IllegalError(
            f"That makes {total} flowers in the gardens, but a set has {rules.game.most_flowers}."
        )
    for key in () if rules.game.has_rounds else ("garden", "big_garden"):
        size = rules.number(f"instant.{key}_size")
        if count >= size and (seat, key) not in hand.thresholds:
            hand.thresholds.add((seat, key))
            bill.listed(key + suffix, key, seat, f"{size} flowers")


def _flowers(night: Night, entry: Entry) -> None:
    bill, seat, count = Bill(night, entry), entry.event["seat"], entry.event["count"]
    opening = entry.event["event"] == "opening_flowers" and seat not in night.hand.opened
    if entry.event["event"] == "opening_flowers" and not opening:
        name = night.seat_names[seat]
        entry.contradiction = f"The opening flowers of {name} are already entered. See the history."
    if opening:
        night.hand.opened.add(seat)
    if opening and count <= 1:
        bill.listed("payments", ("no_flowers", "one_flower")[count], seat)
    elif bill.typed:
        bill.charge("payments", "Flowers", lambda: NOTHING)
    _grow_garden(bill, seat, count)


def _declared(night: Night, entry: Entry) -> None:
    kind, seat = entry.event["event"], entry.event["seat"]
    night.hand.declared[seat, kind] += 1
    Bill(night, entry).listed("payments", kind, seat)


def _bonus(night: Night, entry: Entry) -> None:
    rules, name, seat = night.rules, entry.event["name"], entry.event["seat"]
    Bill(night, entry).instant(
        "payments", name, seat, lambda: rules.bonus(name, instant=True).price * rules.for_money
    )


def _false_win(night: Night, entry: Entry) -> None:
    seat, draws = entry.event["seat"], night.draws
    Bill(night, entry).charge(
        "payments", "False Mahjong", lambda: false_mahjong(night.rules, seat, draws)
    )


def _pay(night: Night, entry: Entry) -> None:
    payer, receiver, cents = (entry.event[key] for key in ("from", "to", "cents"))
    if payer == receiver:
        raise IllegalError("Nobody pays themselves: pick two different players.")
    if not night.rules.for_money:
        raise IllegalError("This table does not play for money.")
    night.book(entry, "Payment", tuple(cents * ((s == receiver) - (s == payer)) for s in SEATS))


def _request_for(night: Night, event: Json) -> Fields:
    """A win or a tie as the engine takes it, with the hand's joker, winds and doubles."""
    names = TIE_FIELDS if event["event"] == "tie" else CALL_FIELDS
    request = night.facts | {"dead": sorted(night.hand.dead)}
    request |= {key: value for key, value in event.items() if key in names}
    request["flags"] = [*event.get("flags", []), *night.facts.get("flags", [])]
    return Fields(request)


def _win_record(seat: int, checked: CheckAnswer) -> Json:
    answer = check_json(checked)
    names = [item["name"] for item in answer["items"] if item["id"] != "base"]
    record = {"seat": seat, "ambitions": names}
    record |= {key: answer[key] for key in ("markers", "value", "worth", "hand")}
    return record | ({} if checked.flowers is None else {"flowers": checked.flowers})


def _worked_out(night: Night, event: Json) -> Json:
    if "rules" in event and read_rules(event["rules"]).preset != night.rules.preset:
        raise IllegalError('A win is played under the night\'s rules. Use a "rules" event first.')
    request = _request_for(night, event)
    if event["event"] == "tie":
        ruling = judge_tie(night.rules, read_tie(request))
        if not ruling.winners:
            raise IllegalError("No claim is Mahjong with that tile, so the hand goes on.")
        return {
            "wins": [_win_record(one.seat, one.answer) for one in ruling.claims if one.wins],
            "payments": ruling.payments,
            "penalties": ruling.penalties,
        }
    answer = judge_call(night.rules, read_call(request))
    if not answer.mahjong:
        raise IllegalError(f"That hand is not Mahjong. {answer.reasons[0]}")
    return {"wins": [_win_record(event["winner"], answer)], "payments": answer.payments}


def _next_hand(night: Night) -> None:
    night.hand, night.hand_number = ThisHand(), night.hand_number + 1
    night.chart.append(night.standings)


def _note_contradictions(night: Night, entry: Entry, win: Json) -> None:
    name, garden = night.seat_names[win["seat"]], night.hand.gardens.get(win["seat"], 0)
    if win.get("flowers") == 0 and garden:
        entry.contradiction = f"{name} cannot win with no flowers: their garden has {garden}."
    if "bisaklat" in entry.event.get("flags", ()) and night.mano not in (None, win["seat"]):
        entry.contradiction = f"Only the mano can have Bisaklat. Make {name} mano first."


def _win(night: Night, entry: Entry) -> None:
    bill = Bill(night, entry)
    worked = {} if {"wins", "payments"} <= set(bill.agreed) else _worked_out(night, entry.event)
    entry.wins = bill.record["wins"] = bill.agreed.get("wins") or worked.get("wins", [])
    winners = [win["seat"] for win in entry.wins]
    for number, win in enumerate(entry.wins):
        if win["seat"] in night.hand.dead:
            raise IllegalError(
                f"{night.seat_names[win['seat']]} has a dead hand, which cannot win."
            )
        _note_contradictions(night, entry, win)
        if "flowers" in win:
            _grow_garden(bill, win["seat"], win["flowers"], GARDEN_SUFFIXES[number])
    bill.charge("payments", "Mahjong", lambda: worked["payments"])
    if entry.event["event"] == "tie":
        entry.words += f": {' and '.join(night.seat_names[seat] for seat in winners)} won"
        bill.charge("penalties", "False Mahjong", lambda: worked.get("penalties", NOTHING))
    jai_alai.award(night, entry, entry.wins)
    pass_the_deal(night, entry.event, winners)
    night.draws = 0
    _next_hand(night)


def _draw(night: Night, entry: Entry) -> None:
    night.draws += 1
    _next_hand(night)


def _joker(night: Night, entry: Entry) -> None:
    night.hand.joker = read_joker(entry.event["tile"], night.rules)


IN_A_HAND: dict[str, Callable[[Night, Entry], None]] = {
    **dict.fromkeys(INSTANT, _declared),
    **dict.fromkeys(("opening_flowers", "flowers"), _flowers),
    **dict.fromkeys(("win", "tie"), _win),
    "bonus": _bonus,
    "false_win": _false_win,
    "pay": _pay,
    "draw": _draw,
    "joker": _joker,
    "doubles": lambda night, _: require_doubles(night.rules),
    "dead_hand": lambda night, entry: night.hand.dead.add(entry.event["seat"]),
}
