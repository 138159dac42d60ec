"""Plays made-up nights through the service, as a page would."""

import random
from collections import Counter
from contextlib import suppress

from tests.service.memory import RefusedError
from tests.support import NAMES

APP = "https://example.org/mahjong-table-companion/"
PESOS = {"preset": "handbook", "money": {"currency": "₱", "stake": "20"}}


class Night:
    def __init__(self, ask, token, seed=None):
        self.ask, self.token, self.rng = ask, token, random.Random(seed or token)

    @classmethod
    def start(cls, ask, rules=PESOS, players=NAMES, seed=None, **more):
        request_id = f"{random.Random(seed).getrandbits(128):032x}"
        started = ask("tables.start", id=request_id, rules=rules, players=players, **more)
        return cls(ask, started["token"], seed)

    def new_id(self):
        return f"{self.rng.getrandbits(128):032x}"

    def call(self, name, **request):
        return self.ask(name, token=self.token, **request)

    @property
    def view(self):
        return self.call("tables.look")["table"]

    @property
    def report(self):
        return self.call("sharing.report")

    def post(self, *events, **more):
        """Posts, and says yes to any question."""
        view = self.view
        request = {"id": self.new_id(), "seen": view["revision"], "hand": view["hand"], **more}
        answers = []
        while True:
            posted = self.call("tables.post", events=events, answers=answers, **request)
            if not posted["question"]:
                return posted["lines"]
            answers.append(next(c["answer"] for c in posted["question"]["choices"] if c["answer"]))

    def win(self, winner, discarder, *ambitions, **more):
        event = {"winner": winner, "discarder": discarder, "ambitions": ambitions}
        return self.post({"kind": "win", **event}, **more)

    def kong(self, player, **more):
        return self.post({"kind": "declared", "player": player, "what": "kong"}, **more)

    def end(self, holder=None):
        if holder is None:
            self.post({"kind": "end", "pot": "return"})
        else:
            self.post({"kind": "pot_holder", "player": holder}, {"kind": "end", "pot": "keep"})
        return self

    def pay(self, debt, **more):
        transfer = {key: debt[key] for key in ("payer", "receiver", "cents")}
        return self.post({"kind": "handover", "transfers": [transfer]}, **more)

    def again(self, carry_tab=True, **more):
        started = self.call("groups.again", id=self.new_id(), carry_tab=carry_tab, **more)
        return Night(self.ask, started["token"], self.new_id())

    def set_handle(self, player, service, account):
        self.call("groups.set_handle", player=player, service=service, handle=account)

    def link(self, **more):
        return self.call("sharing.link", app=APP, **more)["link"]

    def random_hand(self):
        """Five sets and a pair, some of them exposed."""
        while True:
            sets = []
            for size in (3, 3, 3, 3, 3, 2):
                suit, low = self.rng.choice("mps"), self.rng.randint(1, 7)
                is_chow = size == 3 and self.rng.random() < 0.7
                sets.append(([low + place * is_chow for place in range(size)], suit))
            copies = Counter((number, suit) for numbers, suit in sets for number in numbers)
            if max(copies.values()) < 4:
                break
        *whole, (pair, suit) = sets
        written = ["".join(map(str, numbers)) + suit for numbers, suit in whole]
        exposed = self.rng.randint(0, 3)
        written[:exposed] = [f"[{one}]" for one in written[:exposed]]
        return f"{' '.join(written)} {pair[0]}{suit} +{pair[0]}{suit}"

    def play_an_evening(self, entries):
        """Every other entry is a win with its tiles, so this is a large night for its length."""
        for number in range(entries):
            one, other = self.rng.sample(range(4), 2)
            by = self.rng.choice(NAMES)
            if number % 2:
                discarder = self.rng.choice([other, other, None])
                event = {"winner": one, "discarder": discarder, "hand": self.random_hand()}
                self.post({"kind": "win", "flowers": self.rng.randint(1, 9), **event}, by=by)
            else:
                what = self.rng.choice(["kong", "secret", "sagasa"])
                self.post({"kind": "declared", "player": one, "what": what}, by=by)
        return self

    def try_anything(self):
        """Posts an event of any kind. Many are not allowed just then, and change nothing."""
        rng, view = self.rng, self.view
        one, other = rng.sample([person for person in view["seats"] if person is not None], 2)
        line = rng.randint(1, view["revision"])
        win = {"kind": "win", "winner": one, "discarder": rng.choice([other, None])}
        kong = {"kind": "declared", "player": one, "what": rng.choice(["kong", "secret"])}
        wins = [win | {"ambitions": []}, win | {"ambitions": ["all_pong"]}, win | {"faan": 4}]
        transfer = {"payer": one, "receiver": other, "cents": rng.randint(1, 900)}
        events = [
            *wins * 3,
            *({"kind": "correct", "line": line, "event": event} for event in [*wins, kong]),
            kong,
            {"kind": "flowers", "player": one, "count": rng.choice([0, 13]), "opening": True},
            {"kind": "false_win", "player": one},
            {"kind": "marker", "player": one, "change": 3},
            {"kind": "doubles"},
            {"kind": "draw"},
            {"kind": "pay", **transfer},
            {"kind": "handover", "transfers": [transfer]},
            {"kind": "cash_out", "player": one},
            {"kind": "paid", "line": line},
            {"kind": "void", "line": line},
            {"kind": "sit", "name": rng.choice(["Eva", "Fe"]), "seat": 0, "replaces": one},
            {"kind": "leave", "player": one},
        ]
        with suppress(RefusedError):
            self.post(rng.choice(events))
