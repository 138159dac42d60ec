"""Speaks to a table in the released form, with seats. A to D sit in seats 0 to 3."""

from itertools import count

IDS = map(str, count())
DRAW, DOUBLES = {"event": "draw"}, {"event": "doubles"}


def kong(seat=0):
    return {"event": "kong", "seat": seat}


def plain(winner=0, discarder=2, **more):
    return {"event": "win", "ambitions": [], "winner": winner, "discarder": discarder, **more}


def void(line):
    return {"event": "void", "line": line}


def correct(line, entry):
    return {"event": "correct", "line": line, "entry": entry}


def swap(seat, other):
    return {"event": "swap", "seat": seat, "other": other}


class ReleasedTable:
    def __init__(self, client, token):
        self.client, self.token, self.path = client, token, f"/api/tables/{token}"

    @classmethod
    def start(cls, client, rules, **more):
        answer = client.post("/api/tables", json={"rules": rules, "players": list("ABCD"), **more})
        return cls(client, answer.json["token"])

    @classmethod
    def imported(cls, client, text):
        answer = client.post("/api/tables/import", data=text)
        assert answer.status_code == 200, answer.json
        return cls(client, answer.json["token"])

    def get(self, what=""):
        answer = self.client.get(self.path + what)
        assert answer.status_code == 200, answer.text
        return answer.json if answer.is_json else answer.text

    def send(self, *events, **more):
        body = {"id": next(IDS), "events": events, "seen": self.get()["revision"], **more}
        return self.client.post(f"{self.path}/entries", json=body)

    def post(self, *events, **more):
        answer = self.send(*events, **more)
        assert answer.status_code == 200, answer.json
        return answer.json

    def play(self, *events):
        for event in events:
            table = self.post(event, another=True)
        return table

    def refused(self, status, *events, **more):
        """The words of a question (409) or a refusal, which changed nothing."""
        before, answer = self.get(), self.send(*events, **more)
        assert (answer.status_code, self.get()) == (status, before), answer.json
        return answer.json["error"]

    @property
    def balances(self):
        return self.get()["balances"]

    @property
    def to_settle(self):
        return coins(self.get("/settling")["transfers"])

    def entry(self, line):
        return self.get(f"/history?before={line + 1}")["entries"][0]


def coins(moves):
    return sorted((move["payer"], move["receiver"], move["cents"]) for move in moves)
