"""Plays a night on four phones whose requests are delayed, repeated, reordered and entered twice.

Every question is answered truthfully, so the ledger must end exactly where the real table does.
"""

import random
from collections import Counter
from dataclasses import dataclass, replace

from companion.errors import InputError
from companion.ledger.format_1.requests import read_drafts
from companion.ledger.model import events
from companion.ledger.model.records import FORMAT, Header
from companion.ledger.playback.apply_seating import read_players
from companion.ledger.posting.confirmations import Answers, QuestionError
from companion.ledger.posting.drafts import Author, Draft
from companion.rules.house.parse import read_rules
from companion.service.tables.registry import TableRegistry
from tests.ledger.simulation.plain_model import Happening, Prices, what_everyone_has
from tests.service.memory import memory_host

NAMES = list("ABCDEF")
MAY_BE_REFUSED = ("swap", "undo", "sit", "join", "leave")  # overtaken, with no money at stake


@dataclass
class Request:
    id: str
    happening: Happening
    event: object
    by_seat: dict | None  # the released form, if this phone speaks it
    seen: int
    hand: int


class Evening:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.prices = self.first_prices = Prices(
            preset="visayan" if seed % 3 == 0 else "handbook",
            top_up=rng.choice([0, 5]),
            all_chow_markers=rng.choice([0, 1]),
            most_markers=rng.choice([0, 2]),
        )
        by_seat = [*NAMES[: rng.randint(2, 4)], None, None][:4]
        rng.shuffle(by_seat)
        self.first_players = [name for name in by_seat if name]
        self.seated, self.hand, self.away = list(self.first_players), 1, None
        self.host = memory_host()
        self.tables = TableRegistry(self.host)
        rules = read_rules(self.prices.as_rules())
        players, seats = read_players(by_seat, rules)
        self.token = self.tables.start(Header(FORMAT, players, seats, rules.in_full()))
        self.happenings, self.in_flight, self.counts = [], [], Counter()

    @property
    def night(self):
        return self.tables.get(self.token)

    def person(self, name):
        return next(n for n, known in self.night.roster.items() if known == name)

    def seat(self, name):
        return self.night.state.seats.index(self.person(name))

    def deliver(self, request):
        happening, answers = request.happening, []
        is_copy = bool(happening.lines)

        def read(table):
            author = Author(request.seen, request.hand)
            if not request.by_seat:
                return [Draft(request.event)], author
            saw = table.state_at(request.seen)
            return read_drafts([request.by_seat], table.night, saw), Author(
                request.seen, saw.hand_number
            )

        while True:
            try:
                _, lines = self.tables.post(self.token, request.id, read, Answers(answers))
            except QuestionError as asked:
                self.counts["questions"] += 1
                if is_copy:
                    return
                answers.append(asked.question.choices[0].answer)
            except InputError:
                assert happening.kind in MAY_BE_REFUSED, happening
                self.counts["refused"] += 1
                return
            else:
                happening.lines += [line for line in lines if line not in happening.lines]
                return

    def deliver_one(self):
        request = self.in_flight.pop(self.rng.randrange(len(self.in_flight)))
        self.deliver(request)
        if self.rng.random() < 0.15:  # the answer was lost, so the phone sends it again
            self.in_flight.append(request)

    def enter(self, happening, event, by_seat=None, at_once=False):
        self.happenings.append(happening)
        for phone in range(self.rng.choice([1, 1, 2, 3])):
            self.counts["requests"] += 1
            form = by_seat if self.rng.random() < 0.5 else None
            request_id = str(self.counts["requests"])
            if not phone:
                seen = self.night.revision
            request = Request(request_id, happening, event, form, seen, self.hand)
            if at_once and not phone:
                self.deliver(request)
            else:
                self.in_flight.append(request)

    def happens(self, kind, who="", other=None, **more):
        return Happening(kind, self.hand, list(self.seated), self.prices, who, other, **more)

    def two_players(self):
        return self.rng.sample([name for name in self.seated if name != self.away], 2)

    def kong(self):
        who, _ = self.two_players()
        event = events.Declared(self.person(who), "kong")
        self.enter(self.happens("kong", who), event, {"event": "kong", "seat": self.seat(who)})

    def special_set(self):
        who, what = self.two_players()[0], self.rng.choice(["beauty", "news"])
        event = events.Declared(self.person(who), what)
        self.enter(self.happens(what, who), event, {"event": what, "seat": self.seat(who)})

    def garden(self):
        who = min(name for name in self.seated if name != self.away)
        by_seat = {"event": "flowers", "seat": self.seat(who), "count": 13}
        self.enter(self.happens("garden", who), events.Flowers(self.person(who), 13), by_seat)

    def pay(self):
        who, other = self.two_players()
        by_seat = {"event": "pay", "from": self.seat(who), "to": self.seat(other), "cents": 70}
        event = events.Pay(self.person(who), self.person(other), 70)
        self.enter(self.happens("pay", who, other), event, by_seat)

    def marker(self):
        who, _ = self.two_players()
        self.enter(self.happens("marker", who), events.Marker(self.person(who), 1), at_once=True)

    def doubles(self):
        self.enter(self.happens("doubles"), events.Doubles(), {"event": "doubles"})

    def swap(self):
        who, other = self.rng.sample(self.seated, 2)
        by_seat = {"event": "swap", "seat": self.seat(other), "other": self.seat(who)}
        self.enter(self.happens("swap"), events.Swap(self.person(who), self.person(other)), by_seat)

    def change_rules(self):
        key = self.rng.choice(["base", "kong", "ante"])
        self.prices = replace(self.prices, **{key: self.rng.choice([10, 50, 200])})
        rules = self.prices.as_rules()
        by_seat = {"event": "rules", "rules": rules}
        self.enter(self.happens("rules"), events.ChangeRules(rules), by_seat, at_once=True)

    def undo(self):
        def may_be_undone(one):
            if one.kind == "win":
                return one.hand < self.night.state.hand_number - 1
            return one.kind in ("kong", "beauty", "news", "pay")

        options = [
            one for one in self.happenings if one.lines and not one.undone and may_be_undone(one)
        ]
        if options:
            mistake = self.rng.choice(options)
            mistake.undone, line = True, mistake.lines[0]
            self.enter(self.happens("undo"), events.Void(line), {"event": "void", "line": line})

    def change_players(self):
        who = self.rng.choice(self.seated)
        newcomer = self.rng.choice([name for name in NAMES if name not in self.seated])
        seats, chance = self.night.state.seats, self.rng.random()
        if chance < 0.25 and len(self.seated) > 2:
            self.enter(self.happens("leave", who), events.Leave(self.person(who)), at_once=True)
            self.seated.remove(who)
        elif chance < 0.6 and None in seats:
            event = events.Sit(newcomer, seats.index(None))
            self.enter(self.happens("join", other=newcomer), event, at_once=True)
            self.seated.append(newcomer)
        else:
            event = events.Sit(newcomer, self.seat(who), self.person(who))
            by_seat = {"event": "sit", "seat": self.seat(who), "name": newcomer}
            self.enter(self.happens("sit", who, newcomer), event, by_seat, at_once=True)
            self.seated[self.seated.index(who)] = newcomer

    def end_hand(self):
        who, thrower = self.two_players()
        if self.rng.random() < 0.15:
            self.enter(self.happens("draw"), events.Draw(), {"event": "draw"})
        else:
            thrower = self.rng.choice([thrower, None])
            ticks = self.rng.choice([(), ("all_chow",)])
            bonuses = self.rng.choice([(), (), ("Birthday",)])
            people = self.person(who), thrower and self.person(thrower)
            event = events.Win(*people, ambitions=ticks, bonuses=bonuses)
            by_seat = {"event": "win", "winner": self.seat(who), "ambitions": list(ticks)}
            by_seat |= {"discarder": thrower and self.seat(thrower), "bonuses": list(bonuses)}
            won = self.happens("win", who, thrower, all_chow=bool(ticks), birthday=bool(bonuses))
            self.enter(won, event, by_seat)
        self.hand, self.away = self.hand + 1, None

    def let_time_pass(self):
        while self.in_flight and self.rng.random() < 0.55:
            self.deliver_one()

    def play_a_hand(self):
        rng = self.rng
        for _ in range(rng.choice([0, 0, 1, 2])):  # while the last win may still be on its way
            rng.choice([self.swap, self.change_rules, self.change_players, self.undo])()
            self.let_time_pass()
        while self.night.state.hand_number < self.hand:
            self.deliver_one()
        if len(self.seated) > 2 and rng.random() < 0.2:
            self.away = rng.choice(self.seated)
            self.enter(self.happens("sit_out", self.away), events.SitOut(self.person(self.away)))
        deeds = [self.kong] * 4 + [
            self.special_set if self.prices.preset == "visayan" else self.garden,
            self.pay,
            self.marker,
            self.doubles,
            self.swap,
            self.change_rules,
            self.undo,
        ]
        for _ in range(rng.randint(0, 4)):
            rng.choice(deeds)()
            self.let_time_pass()
        self.end_hand()

    def play(self, hands=8):
        for _ in range(hands):
            self.play_a_hand()
        while self.in_flight:
            self.deliver_one()
        return self

    def check(self):
        money = what_everyone_has(self.first_players, self.first_prices, self.happenings)
        reopened = TableRegistry(self.host).get(self.token)
        for night in (self.night, reopened):
            state = night.state
            for person, name in night.roster.items():
                assert state.balances.get(person, 0) == money.cash[name], name
                assert state.markers.get(person, 0) == money.markers[name], name
            assert state.pot == sum(money.antes.values())
            assert state.hand_number == self.hand
            assert not any(entry.priced_afresh for entry in night.entries)
