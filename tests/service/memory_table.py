"""A table on the service in memory, and short ways to write its events.

Events name people: A to D are 0 to 3, and a newcomer takes the next number.
"""

from itertools import count

import pytest

from tests.service.memory import RefusedError, caller, memory_host
from tests.support import ALL_CHOW

IDS = map(str, count())
DRAW, DOUBLES, END = {"kind": "draw"}, {"kind": "doubles"}, {"kind": "end"}


def kong(player=0, what="kong"):
    return {"kind": "declared", "player": player, "what": what}


def plain(winner=0, discarder=2, **more):
    return {"kind": "win", "ambitions": [], "winner": winner, "discarder": discarder, **more}


def win(winner=0, discarder=2, hand=ALL_CHOW, **more):
    return {"kind": "win", "hand": hand, "winner": winner, "discarder": discarder, **more}


def pay(payer, receiver, cents):
    return {"kind": "pay", "payer": payer, "receiver": receiver, "cents": cents}


def transfer(payer, receiver, cents):
    return {"payer": payer, "receiver": receiver, "cents": cents}


def handover(payer, receiver, cents):
    return {"kind": "handover", "transfers": [transfer(payer, receiver, cents)]}


def void(line):
    return {"kind": "void", "line": line}


def correct(line, event):
    return {"kind": "correct", "line": line, "event": event}


def swap(player, other):
    return {"kind": "swap", "player": player, "other": other}


def sit(name, replaces):
    """The newcomer takes the seat in which `replaces` began the night."""
    return {"kind": "sit", "name": name, "seat": replaces, "replaces": replaces}


def about(kind, player, **more):
    return {"kind": kind, "player": player, **more}


def balances_in(view):
    return [player["balance"] for player in view["players"]]


def names_in(view):
    return [player["name"] for player in view["players"]]


def markers_by_seat(view):
    return [view["players"][person]["markers"] for person in view["seats"]]


def last_winner(view):
    return names_in(view)[view["last_win"]["wins"][0]["player"]]


class MemoryTable:
    """Posts as a phone does. `seen` is the revision on its screen, the latest unless given."""

    def __init__(self, ask, token):
        self.ask, self.token = ask, token
        self._hand_at = {}
        self._note(self.view)

    @classmethod
    def start(cls, rules="classic", players="ABCD", **more):
        ask = caller(memory_host())
        started = ask("tables.start", id=next(IDS), players=list(players), rules=rules, **more)
        return cls(ask, started["token"])

    @classmethod
    def imported(cls, text):
        """Opens a night file on another host."""
        ask = caller(memory_host())
        return cls(ask, ask("tables.import_night", attachment=text.encode())["token"])

    def call(self, name, **request):
        return self.ask(f"tables.{name}", token=self.token, **request)

    def _note(self, view):
        self._hand_at[view["revision"]] = view["hand"]
        return view

    def request(self, events, seen=None):
        seen = seen or self.view["revision"]
        return {"events": events, "seen": seen, "hand": self._hand_at[seen]}

    def send(self, *events, seen=None, **more):
        posted = self.call("post", **{"id": next(IDS)} | self.request(events, seen) | more)
        self._note(posted["table"])
        return posted

    def post(self, *events, **more):
        """Returns the table after a post that must not be questioned."""
        posted = self.send(*events, **more)
        assert posted["question"] is None, posted["question"]
        return posted["table"]

    def play(self, *events):
        """Posts each event in turn, and says yes to any question."""
        for event in events:
            answers = []
            while (posted := self.send(event, answers=answers))["question"]:
                answers.append(posted["question"]["choices"][0]["answer"])
        return posted["table"]

    def asked(self, *events, **more):
        """Returns the text of the question that a post raises, and keeps its `yes`."""
        before, posted = self.view, self.send(*events, **more)
        assert posted["question"] is not None
        assert self.view == before
        self.yes = [*more.get("answers", []), posted["question"]["choices"][0]["answer"]]
        return posted["question"]["text"]

    def refused(self, *events, **more):
        """Returns the reason for which a post is refused."""
        before = self.view
        with pytest.raises(RefusedError) as refusal:
            self.send(*events, **more)
        assert (refusal.value.status, self.view) == (400, before)
        return str(refusal.value)

    @property
    def view(self):
        return self.call("look")["table"]

    @property
    def balances(self):
        return balances_in(self.view)

    @property
    def to_settle(self):
        return self.coins(self.call("settling")["transfers"])

    def exported(self, form="night"):
        return self.call("export", form=form)["text"]

    def entry(self, line):
        return self.call("history", before=line + 1)["entries"][0]

    def coins(self, moves):
        """Returns (payer's name, receiver's name, cents) for each move, sorted."""
        names = dict(enumerate(names_in(self.view))) | {-1: "the pot"}
        return sorted((names[one["payer"]], names[one["receiver"]], one["cents"]) for one in moves)
