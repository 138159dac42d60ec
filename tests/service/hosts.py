"""Hosts in memory that pass nights to one another, and a clock that a test can set."""

from datetime import UTC, datetime, timedelta

from companion.service.context import ServiceContext
from companion.service.tables import registry
from tests.service.memory import caller, memory_host
from tests.service.memory_table import IDS, MemoryTable
from tests.support import NAMES


class Clock:
    """Stands in for the host's clock. Each reading is a second after the last."""

    def __init__(self, monkeypatch, start=None):
        self.time = start or datetime.now(UTC)
        monkeypatch.setattr(registry, "datetime", self)

    def now(self):
        self.time += timedelta(seconds=1)
        return self.time

    def advance(self, **difference):
        self.time += timedelta(**difference)


class Night(MemoryTable):
    def request(self, events, seen=None):
        self._note(self.view)  # other nights and hosts add lines too
        return super().request(events, seen)

    def again(self, **more):
        started = self.ask("groups.again", token=self.token, id=f"again-{next(IDS)}", **more)
        return Night(self.ask, started["token"])

    def offer(self, **more):
        return self.ask("groups.offer", token=self.token, **more)

    def season(self, **more):
        return self.ask("groups.season", token=self.token, **more)

    @property
    def totals(self):
        return {one["name"]: one["balance"] for one in self.season()["players"]}

    @property
    def owed(self):
        players = self.call("settling")["players"]
        return {one["name"]: one["owed"] for one in players if one["owed"]}

    @property
    def words(self):
        return [entry["words"] for entry in self.call("history")["entries"]]


class Host:
    def __init__(self, context=None):
        self.context = context or memory_host()
        self.ask = caller(self.context)

    def restarted(self):
        return Host(ServiceContext(self.context.nights, self.context.files))

    @property
    def stored(self):
        return {token: list(lines) for token, lines in self.context.nights.stored.items()}

    def start(self, rules="classic", players=NAMES, **more):
        started = self.ask("tables.start", id=next(IDS), players=players, rules=rules, **more)
        return self.night(started["token"])

    def night(self, token):
        return Night(self.ask, token)

    def open(self, text, **more):
        """Returns what opening a night file answers."""
        return self.ask("nights.open", attachment=text.encode(), **more)["night"]

    def take(self, night, *labels):
        """Opens a night's file, and answers each question with the choice of the next label."""
        text, answers = night if isinstance(night, str) else night.exported(), []
        taken = self.open(text)
        for label in labels:
            choices = {one["label"]: one["answer"] for one in taken["question"]["choices"]}
            answers.append(choices[label])
            taken = self.open(text, answers=answers)
        assert taken["question"] is None, taken["question"]
        self.taken = taken
        return self.night(taken["token"])

    def backup(self):
        return self.ask("backup.make")["text"].encode()

    def restore(self, data):
        progress = self.ask("nights.open", attachment=data)["backup"]
        while not progress["restored"]:
            progress = self.ask("backup.step", job=progress["job"])
        return progress["restored"]
