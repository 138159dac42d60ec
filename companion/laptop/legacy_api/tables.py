"""The table routes of the first release, which name seats. The page no longer uses them."""

import json
import threading
from collections import OrderedDict

import segno
from flask import Blueprint, Response, jsonify, request
from msgspec.structs import replace

from companion.fields import Fields, Json
from companion.laptop.endpoints import table_link
from companion.laptop.http.request_helpers import (
    body,
    body_text,
    download,
    laptop,
    require_host,
)
from companion.laptop.legacy_api import table_json as answers
from companion.laptop.legacy_api.camera import released_proposals
from companion.ledger.format_1.requests import read_drafts
from companion.ledger.format_1.upgrade import read_header
from companion.ledger.model.events import LONGEST_NAME, MOST_ENTRIES
from companion.ledger.model.records import FORMAT
from companion.ledger.night_file import LARGEST_FILE, read_night, write_night
from companion.ledger.posting.confirmations import Answers, Question, QuestionError
from companion.ledger.posting.drafts import Author, Draft
from companion.ledger.reports.csv_export import as_csv
from companion.messages import Message
from companion.rules.api.describe import describe
from companion.rules.house.parse import read_rules
from companion.rules.money import with_decimals
from companion.service.context import ServiceContext
from companion.service.nights.take_in import store_to_read
from companion.service.tables.endpoints import kongs_to_add, page_of, post_request, rehearse
from companion.service.tables.registry import Table, TableRegistry
from companion.service.tables.titles import night_id_for

api = Blueprint("released_tables", __name__, url_prefix="/api/tables")
REMEMBERED = 1000


class _QuestionsPut:
    """`another` is a bare yes. To keep it from answering a question that nobody saw, this
    remembers what each request was asked."""

    def __init__(self, host: ServiceContext) -> None:
        self._asked: OrderedDict[str, frozenset[str]] = OrderedDict()
        self._lock = threading.Lock()

    def to(self, request_key: str) -> frozenset[str]:
        return self._asked.get(request_key, frozenset())

    def note(self, request_key: str, question: Question) -> None:
        with self._lock:
            self._asked[request_key] = self.to(request_key) | {question.choices[0].answer or ""}
            if len(self._asked) > REMEMBERED:
                self._asked.popitem(last=False)

    def forget(self, request_key: str) -> None:
        with self._lock:
            self._asked.pop(request_key, None)


class _YesUnasked(Answers):
    """A program may say `another` with every request. That never ends a hand twice."""

    def need_yes(
        self, answer: str, line: int | None, text: Message, yes: Message, no: Message
    ) -> None:
        if answer.startswith("later_hand"):
            super().need_yes(answer, line, text, yes, no)


def _tables() -> TableRegistry:
    return laptop().part(TableRegistry)


def _query(name: str, default: int) -> int:
    fields = Fields(request.args)
    return fields.whole(name, 0, MOST_ENTRIES + 1) if fields.has(name) else default


@api.errorhandler(QuestionError)
def ask(asked: QuestionError) -> tuple[Response, int]:
    labels = [str(choice.label) for choice in asked.question.choices]
    return jsonify(error=with_decimals(asked.message), answers=labels), 409


@api.get("")
def every_table() -> Json:
    require_host()
    return {
        "tables": [
            {"token": token, "players": title.players, "at": title.at or None}
            for token, title in _tables().headers().items()
        ]
    }


@api.post("")
def start() -> Json:
    fields = body()
    header = read_header(fields, read_rules(fields.need("rules")))
    header = replace(header, format=FORMAT, id=night_id_for(header.id))
    return {"token": _tables().start(header)}


@api.post("/import")
def imported() -> Json:
    """Always gives a table of its own. It does not count if its night or its group is here."""
    texts = read_night(body_text(LARGEST_FILE))[0]
    return {"token": store_to_read(laptop(), texts)}


@api.get("/<token>")
def poll(token: str) -> Json:
    night = _tables().get(token)
    camera = {"camera": released_proposals(laptop(), token)}
    if _query("since", 0) == night.revision:
        return camera
    return answers.table_json(night) | camera


@api.get("/<token>/rules")
def table_rules(token: str) -> Json:
    return describe(_tables().get(token).state.rules)


def _read(
    table: Table, sources: list[object], seen: int | None, by: str = ""
) -> tuple[list[Draft], Author]:
    revision = table.night.revision if seen is None else seen
    saw = table.state_at(revision)
    author = Author(
        revision, saw.hand_number, by=by, seen_is_known=seen is not None, source="program"
    )
    return read_drafts(sources, table.night, saw), author


@api.post("/<token>/entries")
def post(token: str) -> Json:
    fields = body()
    sources, request_id = fields.many("events", 10), fields.text("id")
    by = fields.text("by", LONGEST_NAME) if fields.has("by") else ""
    seen = fields.maybe_whole("seen", 0, MOST_ENTRIES)
    put, key = laptop().part(_QuestionsPut), str(hash(json.dumps([token, by, seen, sources])))
    given = Answers(())
    if fields.yes("another"):
        given = Answers(put.to(key)) if put.to(key) else _YesUnasked(())
    try:
        night, _ = post_request(
            laptop(), token, request_id, lambda table: _read(table, sources, seen, by), given
        )
    except QuestionError as asked:
        put.note(key, asked.question)
        raise
    put.forget(key)
    return answers.table_json(night)


@api.post("/<token>/preview")
def preview(token: str) -> Json:
    table, fields = _tables().table(token), body()
    seen = fields.maybe_whole("seen", 0, MOST_ENTRIES)
    _, after, entry = rehearse(table, *_read(table, [fields.need("event")], seen))
    unpaid = [
        {"says": str(kong.words), "seat": entry.seats.index(kong.player), "events": kong.could_be}
        for kong in kongs_to_add(after, entry)
    ]
    return answers.entry_json(after, entry) | {"unpaid": unpaid}


@api.get("/<token>/history")
def history(token: str) -> Json:
    night = _tables().get(token)
    entries = page_of(night, _query("before", MOST_ENTRIES + 1))
    return {"entries": [answers.entry_json(night, entry) for entry in entries]}


@api.get("/<token>/settling")
def settling(token: str) -> Json:
    return answers.settling_json(_tables().get(token))


@api.get("/<token>/night.jsonl")
def night_file(token: str) -> Response:
    return download(write_night(_tables().table(token).texts), "night.jsonl", "application/jsonl")


@api.get("/<token>/night.csv")
def night_csv(token: str) -> Response:
    return download(as_csv(_tables().get(token)), "night.csv", "text/csv")


@api.get("/<token>/invitation")
def invitation(token: str) -> Json:
    _tables().get(token)
    link = table_link(laptop(), token, request.host_url)
    return {"link": link, "qr": segno.make(link, micro=False).png_data_uri(scale=8)}
