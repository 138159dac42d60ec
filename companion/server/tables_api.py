"""Routes for a night. A table's token is its only key."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, request

from companion.fields import Fields, Json
from companion.ledger import report
from companion.ledger.checks import unpaid_kongs
from companion.ledger.events import FORMAT, LONGEST_NAME, MOST_ENTRIES, read_header
from companion.ledger.night_file import LARGEST_FILE, read_night, write_night
from companion.ledger.spreadsheet import as_csv
from companion.ledger.summary import settling_json
from companion.ledger.tables import read_posted, with_events
from companion.rules.sheet import describe
from companion.server.addresses import address_for_phones
from companion.server.home import body, body_text, download, home, require_host

api = Blueprint("tables", __name__, url_prefix="/api/tables")
PAGE = 40


def _query(name: str, default: int) -> int:
    fields = Fields(request.args)
    return fields.whole(name, 0, MOST_ENTRIES + 1) if fields.has(name) else default


@api.get("")
def every_table() -> Json:
    require_host()
    headers = home().tables.headers()
    return {
        "tables": [
            {"token": token, "players": header["players"], "at": header.get("at")}
            for token, header in headers.items()
        ]
    }


@api.post("")
def start() -> Json:
    return {"token": home().tables.start_new(read_header(body().values | {"format": FORMAT}))}


@api.post("/import")
def imported() -> Json:
    return {"token": home().tables.start(read_night(body_text(LARGEST_FILE))[0])}


@api.get("/<token>")
def poll(token: str) -> Json:
    it = home()
    table = it.tables.get(token)
    camera = {"camera": it.camera and it.camera.proposals(token)}
    if _query("since", 0) == len(table.lines):
        return camera
    return report.table_json(table) | camera


@api.get("/<token>/rules")
def table_rules(token: str) -> Json:
    return describe(home().tables.get(token).night.rules)


@api.post("/<token>/entries")
def post(token: str) -> Json:
    fields = body()
    table = home().tables.post(
        token,
        fields.many("events", 10),
        key=fields.text("id"),
        by=fields.text("by", LONGEST_NAME) if fields.has("by") else "",
        seen=fields.whole("seen", 0, MOST_ENTRIES) if fields.has("seen") else MOST_ENTRIES,
        another=fields.yes("another"),
    )
    return report.table_json(table)


@api.post("/<token>/preview")
def preview(token: str) -> Json:
    """What an entry would come to, pot and all, and what the ledger thinks is missing."""
    table = home().tables.get(token)
    event = read_posted(table, body().need("event"))
    after = with_events(table, [event])
    entry = after.night.entries[event["line"] - 1 if event["event"] == "correct" else -1]
    new_wins = entry.wins if entry is after.night.entries[-1] else []
    unpaid = [kong for win in new_wins for kong in unpaid_kongs(table.night, win)]
    return report.entry_json(after, entry) | {"unpaid": unpaid}


@api.get("/<token>/history")
def history(token: str) -> Json:
    table = home().tables.get(token)
    entries = table.night.entries[: max(_query("before", MOST_ENTRIES + 1) - 1, 0)][-PAGE:]
    return {"entries": [report.entry_json(table, entry) for entry in reversed(entries)]}


@api.get("/<token>/settling")
def settling(token: str) -> Json:
    return settling_json(home().tables.get(token).night)


@api.get("/<token>/night.jsonl")
def night_file(token: str) -> Response:
    return download(write_night(home().tables.get(token).lines), "night.jsonl", "application/jsonl")


@api.get("/<token>/night.csv")
def night_csv(token: str) -> Response:
    return download(as_csv(home().tables.get(token)), "night.csv", "text/csv")


@api.get("/<token>/invitation")
def invitation(token: str) -> Json:
    home().tables.get(token)
    asked = urlsplit(request.host_url)
    link = f"{address_for_phones(asked.hostname or '', asked.port or 80)}/t/{token}"
    return {"link": link, "qr": segno.make(link, micro=False).png_data_uri(scale=8)}
