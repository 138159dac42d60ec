"""A group's season, added up from its nights. People are matched by key."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.people import joined_keys
from companion.ledger.model.records import AgreedWin

_CHANGES = (events.InHand, events.Void, events.Correct)


@dataclass(frozen=True)
class BestHand:
    win: AgreedWin
    entry: Entry
    at: str

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.win.worth or 0, self.win.value, len(self.win.ambitions) + len(self.win.bonuses)


@dataclass
class Tally:
    """One player's part in a night, or in a season."""

    name: str
    key: str = ""
    balance: int = 0
    nights: int = 0
    wins: int = 0
    bunots: int = 0
    thrown: int = 0
    ambitions: int = 0
    best: BestHand | None = None

    def consider(self, hand: BestHand | None) -> None:
        if hand and (self.best is None or hand.rank > self.best.rank):
            self.best = hand

    def add(self, other: "Tally") -> None:
        self.name = other.name  # as it was last spelt
        self.balance += other.balance
        self.nights += other.nights
        self.wins += other.wins
        self.bunots += other.bunots
        self.thrown += other.thrown
        self.ambitions += other.ambitions
        self.consider(other.best)


@dataclass(frozen=True)
class NightTally:
    at: str
    currency: str
    for_money: bool
    hands: int
    players: list[Tally]  # by person
    identity: str = ""  # the night's
    revision: int = 0
    same_people: tuple[tuple[str, str], ...] = ()  # pairs of keys that are one person
    changes: int = 0  # entries of play, undos and corrections: a later copy has more


@dataclass
class SeasonTally:
    players: dict[str, Tally] = field(default_factory=dict)  # by key
    running: list[dict[str, int]] = field(default_factory=list)  # balances after each night


def tally_night(night: Night, identity: str = "") -> NightTally:
    state = night.state
    players = [
        Tally(str(night.name(person)), night.key(person), state.balances.get(person, 0))
        for person in night.people
    ]
    # Play again seats last week's players. One who is replaced before any play never came.
    in_play = {entry.seats for entry in night.timeline if entry.after.opening_antes is None}
    for seats in in_play | {state.seats}:
        for person in seats:
            if person is not None and person < len(players):
                players[person].nights = 1
    for entry in night.timeline:
        if not isinstance(entry.event, events.Win | events.Tie):
            continue
        if entry.event.discarder is not None:
            players[entry.event.discarder].thrown += 1
        for win in entry.wins:
            winner = players[win.player]
            winner.wins += 1
            winner.ambitions += len(win.ambitions) + len(win.bonuses)
            if entry.event.discarder is None:
                winner.bunots += 1
            winner.consider(BestHand(win, entry, night.header.at))
    rules = state.rules
    return NightTally(
        night.header.at,
        rules.currency,
        rules.for_money,
        state.hand_number - 1,
        players,
        identity,
        night.revision,
        state.same_people,
        sum(isinstance(entry.line.event, _CHANGES) for entry in night.entries),
    )


def tally_season(nights: Sequence[NightTally]) -> SeasonTally:
    """Adds up nights, which come the oldest first. People who were joined count as one."""
    season = SeasonTally()
    one_key = joined_keys(pair for night in nights for pair in night.same_people)
    for night in nights:
        counted = set()
        for player in sorted(night.players, key=lambda player: player.nights):
            if not (player.nights or player.balance):
                continue
            key = one_key(player.key)
            total = season.players.setdefault(key, Tally(player.name, key))
            total.add(player)
            if player.nights and key in counted:  # they played under both of their names
                total.nights -= 1
            if player.nights:
                counted.add(key)
        season.running.append({key: player.balance for key, player in season.players.items()})
    order = [one_key(player.key) for night in nights for player in night.players]
    season.players = {key: season.players[key] for key in order if key in season.players}
    return season
