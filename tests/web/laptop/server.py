"""A real companion on loopback, and what a test asks of it behind the page's back."""

import json
import urllib.error
import urllib.request
from uuid import uuid4

from tests.support import NAMES, Server

# Localhost is a secure context and a phone's address is not, so the pages get a made-up name.
HOST = "table.test"
PESOS = {"money.currency": "₱", "money.stake": "20-40"}


class Laptop:
    def __init__(self, data, *arguments):
        self.server = Server(data, "--allow-host", HOST, *arguments)
        self.port, self.host_key = self.server.port, self.server.host_key

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.kill()

    def call(self, name, request=None):
        sent = urllib.request.Request(
            f"{self.server.url}/api/call/{name}",
            json.dumps(request or {}).encode(),
            {"Content-Type": "application/json", "X-Host-Key": self.host_key},
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sent) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{name}: {error.read().decode()}") from None

    def rules(self, preset="handbook", settings=PESOS):
        return self.call("house.change", {"rules": preset, "settings": settings})["rules"]

    def start(self, rules=None, players=NAMES, **more):
        """Starts a table, by default at 20-40 pesos, and gives its token."""
        request = {"id": uuid4().hex, "players": players, "rules": rules or self.rules(), **more}
        return self.call("tables.start", request)["token"]

    def look(self, token):
        return self.call("tables.look", {"token": token})["table"]

    def post(self, token, *events, **more):
        """Enters events as another phone would, and gives the table after them."""
        table = self.look(token)
        request = {"token": token, "id": uuid4().hex, "events": events}
        request |= {"seen": table["revision"], "hand": table["hand"], **more}
        posted = self.call("tables.post", request)
        assert posted["question"] is None
        return posted["table"]

    def balances(self, token):
        return [player["balance"] for player in self.look(token)["players"]]

    def history(self, token):
        """What was entered, the oldest first, without the line on which the night began."""
        return self.call("tables.history", {"token": token})["entries"][-2::-1]


def won(winner, discarder, **more):
    tiles = {} if {"hand", "faan"} & more.keys() else {"ambitions": []}
    return {"kind": "win", "winner": winner, "discarder": discarder, **tiles, **more}


def kong(player, what="kong"):
    return {"kind": "declared", "player": player, "what": what}
