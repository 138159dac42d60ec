"""A plain model of a real Filipino or Visayan table: what happened, in order.

It shares no code with the ledger or the rules.
"""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Prices:
    preset: str = "handbook"
    base: int = 100
    kong: int = 25
    ante: int = 25
    top_up: int = 0
    target: int = 3
    all_chow: int = 25
    garden: int = 25
    shutout: int = 100
    all_chow_markers: int = 0
    most_markers: int = 0  # from one hand; 0 is no cap

    def as_rules(self):
        def money(cents):
            return f"{cents / 100:.2f}"

        return {
            "preset": self.preset,
            "money": {"base": money(self.base)},
            "instant": {"kong": money(self.kong)},
            "paying": {"doubles": True},
            "markers": {
                "ante": money(self.ante),
                "top_up": money(self.top_up),
                "target": self.target,
                "all_chow": self.all_chow_markers,
                "most": self.most_markers,
            },
            "bonus": [{"name": "Birthday", "times": 3, "markers": 1}],
        }


@dataclass(eq=False)
class Happening:
    kind: str
    hand: int
    seated: list
    prices: Prices
    who: str = ""
    other: str | None = None  # the discarder, the receiver or the newcomer
    all_chow: bool = False
    birthday: bool = False
    undone: bool = False
    lines: list = field(default_factory=list)  # that the ledger made of it


class Money:
    def __init__(self, players, prices):
        self.cash, self.antes, self.markers = Counter(), {}, Counter()
        self.ante(players, prices)

    def pay(self, payer, receiver, cents):
        self.cash[payer] -= cents
        self.cash[receiver] += cents

    def pay_in(self, player, cents):
        self.cash[player] -= cents
        self.antes[player] = self.antes.get(player, 0) + cents

    def ante(self, players, prices):
        for player in players:
            if player not in self.antes:
                self.pay_in(player, prices.ante)

    def win(self, event, playing, times):
        """True if it takes the pot."""
        value = event.prices.base + (event.prices.all_chow if event.all_chow else 0)
        markers = 2 if event.other is None else 1
        if event.all_chow:
            markers += event.prices.all_chow_markers
        if event.birthday:
            value, markers = value * 3, markers + 1
        for player in playing:
            self.pay(player, event.who, value * times * (2 if event.other in (None, player) else 1))
        return self.mark(event, playing, min(markers, event.prices.most_markers or markers))

    def mark(self, event, playing, markers):
        others = [player for player in playing if player != event.who]
        self.markers[event.who] += markers
        if self.markers[event.who] < event.prices.target:
            return False
        self.cash[event.who] += sum(self.antes.values())
        if not any(self.markers[player] for player in others):
            for player in others:
                self.pay(player, event.who, event.prices.shutout)
        self.markers = Counter({event.who: self.markers[event.who] - event.prices.target})
        self.antes = {}
        self.ante(playing, event.prices)
        return True

    def take_over(self, leaver, newcomer):
        if leaver in self.antes:
            self.antes[newcomer] = self.antes.get(newcomer, 0) + self.antes.pop(leaver)
        self.markers[newcomer] += self.markers.pop(leaver, 0)


def what_everyone_has(players, prices, happenings):
    money, gardens = Money(players, prices), set()
    standing = [event for event in happenings if not event.undone]
    doubled = {event.hand for event in standing if event.kind == "doubles"}
    away = {(event.hand, event.who) for event in standing if event.kind == "sit_out"}
    for event in happenings:
        playing = [player for player in event.seated if (event.hand, player) not in away]
        times = 2 if event.hand in doubled else 1
        if event.kind in ("win", "draw"):
            money.ante(playing, event.prices)
            won = event.kind == "win" and not event.undone
            if not (won and money.win(event, playing, times)):
                for player in playing:
                    money.pay_in(player, event.prices.top_up)
        elif event.undone:
            continue
        elif event.kind == "kong":
            for player in playing:
                money.pay(player, event.who, event.prices.kong * times)
        elif event.kind in ("beauty", "news"):
            for player in playing:
                money.pay(player, event.who, (25 if event.kind == "beauty" else 50) * times)
        elif event.kind == "garden" and (event.hand, event.who) not in gardens:
            gardens.add((event.hand, event.who))
            for player in playing:
                money.pay(player, event.who, event.prices.garden * times)
        elif event.kind == "marker":
            money.ante(playing, event.prices)
            money.mark(event, playing, 1)
        elif event.kind == "pay":
            money.pay(event.who, event.other, 70)
        elif event.kind == "sit":
            money.take_over(event.who, event.other)
        elif event.kind == "join":
            money.ante([event.other], event.prices)
        elif event.kind == "rules":
            money.ante(event.seated, event.prices)
    return money
