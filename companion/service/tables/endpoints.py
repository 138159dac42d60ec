"""Endpoints for one table. Whoever has the table's token may call them."""

from collections.abc import Sequence

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import FORMAT, Header
from companion.ledger.night_file import write_night
from companion.ledger.playback.apply_seating import read_players
from companion.ledger.posting import post_entries
from companion.ledger.posting.confirmations import Answers, DefaultAnswers, QuestionError
from companion.ledger.posting.conflicts import unpaid_kongs
from companion.ledger.posting.drafts import Author, Draft
from companion.ledger.reports import entry_text
from companion.ledger.reports.csv_export import as_csv
from companion.ledger.reports.settle_up import cash_out
from companion.messages import Message, say
from companion.rules.house.parse import read_rules
from companion.rules.referee.instant_payments import instant_price
from companion.service.club import endpoints as club
from companion.service.club.clock import is_recent, last_entry_time
from companion.service.context import ServiceContext
from companion.service.nights.file_kinds import read_night_file
from companion.service.nights.notes import NightNotes
from companion.service.nights.related import Access, RelatedNights
from companion.service.nights.take_in import take_in_unasked
from companion.service.rpc import Download, Request, endpoint
from companion.service.settle_up.views import settling_view
from companion.service.tables import schemas as records
from companion.service.tables.registry import Request as PostRequest
from companion.service.tables.registry import Table, TableRegistry
from companion.service.tables.titles import night_id_for
from companion.service.tables.views import (
    Surroundings,
    amounts_view,
    coins_view,
    entry_view,
    table_view,
)

PAGE = 40


def _view(context: ServiceContext, token: str, night: Night) -> records.TableView:
    nights = context.part(RelatedNights)
    idle = not night.state.ended and not is_recent(last_entry_time(night))
    around = Surroundings(nights.next_token(token, night), nights.copy_kind(token), idle)
    return table_view(night, around)


@endpoint("tables.start")
def start(context: ServiceContext, request: records.Start) -> records.Started:
    rules = read_rules(request.rules)
    players, seats = read_players(request.players, rules)
    header = Header(
        FORMAT,
        players,
        seats,
        rules.in_full(),
        request.settle,
        name=request.name.strip(),
        tile_set=request.tile_set,
        card=request.card,
        id=night_id_for(request.id),
    )
    tables = context.part(TableRegistry)
    with tables.starting:
        if header.card and not tables.started_already(header):
            club.require_free_card(context, header.card)
        return records.Started(tables.start(header))


@endpoint("tables.look")
def look(context: ServiceContext, request: records.Look) -> records.Looked:
    night = context.part(TableRegistry).get(request.token)
    return records.Looked(
        None if night.revision == request.since else _view(context, request.token, night)
    )


def _drafts(entered: Sequence[events.AnyEvent], note: str = "") -> list[Draft]:
    for event in entered:
        inner = event.event if isinstance(event, events.Correct) else event
        if isinstance(inner, events.Linking | events.SameGroup):
            raise IllegalError(
                say("ledger.use_play_again", 'To begin the next night, tap "Play again".')
            )
    *first, last = entered
    return [*map(Draft, first), Draft(last, note)]


def post_request(
    context: ServiceContext, token: str, request_id: str, request: PostRequest, answers: Answers
) -> tuple[Night, list[int]]:
    """Posts a request, and moves any money that it adds to an old night on to the current one."""
    night, lines = context.part(TableRegistry).post(token, request_id, request, answers)
    if night.state.carried_over:
        context.part(RelatedNights).catch_up(token)
    return night, lines


def _moved_on(night: Night, lines: list[int]) -> Message | None:
    following = night.entries[lines[-1] : lines[-1] + 1] if lines else []
    if not following or not isinstance(following[0].event, events.MovedOn):
        return None
    return say(
        "ledger.goes_to_current",
        "This goes on the tab of the group's current night: {transfers}.",
        transfers=entry_text.transfers_in_words(night, following[0].event.transfers),
    )


@endpoint("tables.post")
def post(context: ServiceContext, request: records.Post) -> records.Posted:
    token, drafts = request.token, _drafts(request.events, request.note)
    author = Author(
        request.seen, request.hand, by=request.by, quote=request.quote, phone=request.phone
    )
    try:
        night, lines = post_request(
            context, token, request.id, lambda _: (drafts, author), Answers(request.answers)
        )
    except QuestionError as asked:
        night = context.part(TableRegistry).get(token)
        return records.Posted(_view(context, token, night), asked.question, [])
    already = None
    if not lines and request.id not in context.part(NightNotes).of(token).withdrawn:
        already = say("ledger.had_it", "Another phone had entered that already. Nothing was added.")
    return records.Posted(
        _view(context, token, night), None, lines, already, _moved_on(night, lines)
    )


@endpoint("tables.withdraw")
def withdraw(context: ServiceContext, request: records.Withdraw) -> records.Looked:
    night = context.part(TableRegistry).withdraw(request.token, request.id, request.by)
    if night.state.carried_over:
        context.part(RelatedNights).catch_up(request.token)
    return records.Looked(_view(context, request.token, night))


@endpoint("tables.leaving")
def leaving(context: ServiceContext, request: records.Leaver) -> records.Leaving:
    night, player = context.part(TableRegistry).get(request.token), request.player
    with_ante = post_entries.post_internal(night, events.ReleaseAnte(player, back=True), "")
    return records.Leaving(
        night.state.antes.get(player, 0),
        coins_view(night, cash_out(night.state.owed, player)),
        coins_view(night, cash_out(with_ante.state.owed, player)),
    )


def rehearse(table: Table, drafts: Sequence[Draft], author: Author) -> tuple[Night, Night, Entry]:
    """Returns the night before and after these events, and the entry that the last one affects."""
    before = table.night
    after = post_entries.post(before, drafts, author, table, DefaultAnswers())
    last = drafts[-1].event
    if isinstance(last, events.Correct):
        return before, after, after.entry(last.line)
    entered = (one for one in reversed(after.entries) if not isinstance(one.event, events.Linking))
    return before, after, next(entered)


def kongs_to_add(night: Night, entry: Entry) -> list[records.UnpaidKong]:
    unpaid = []
    for win in entry.wins if not entry.corrected_by else ():
        for kinds in unpaid_kongs(night, entry.hand, win.player, win.hand):
            if any(instant_price(entry.rules, kind) for kind in kinds):
                kong = entry.rules.word_in_sentence(kinds[0])
                words = say(
                    "ledger.unpaid_kong",
                    "This hand has a {kong} that was never paid: add it?",
                    kong=kong,
                )
                unpaid.append(records.UnpaidKong(words, win.player, list(kinds)))
    return unpaid


@endpoint("tables.preview")
def preview(context: ServiceContext, request: records.Entering) -> records.Preview:
    """Returns what a post would come to, pot and all. Nothing is stored."""
    table = context.part(TableRegistry).table(request.token)
    before, after, entry = rehearse(
        table, _drafts(request.events), Author(request.seen, request.hand)
    )
    change = post_entries.change_in_balances(before, after)
    also_changed = []
    if entry.corrected_by and entry.corrected_by > before.revision:
        also_changed = after.entries[before.revision : entry.corrected_by - 1]
    return records.Preview(
        entry_view(after, entry),
        amounts_view(change),
        kongs_to_add(after, entry),
        post_entries.quote_for(change),
        [entry_text.in_words(after, one) for one in also_changed],
    )


def page_of(night: Night, before: int) -> list[Entry]:
    end = min(max(before - 1, 0), night.revision)
    return night.entries[max(end - PAGE, 0) : end][::-1]


@endpoint("tables.history")
def history(context: ServiceContext, request: records.History) -> records.Entries:
    night = context.part(TableRegistry).get(request.token)
    entries = page_of(night, request.before)
    more = bool(entries) and entries[-1].number > 1
    ended = sorted({entry.hand for entry in entries if night.ending_of(entry.hand)})
    return records.Entries([entry_view(night, entry) for entry in entries], more, ended)


@endpoint("tables.settling")
def settling(context: ServiceContext, request: records.AtTable) -> records.Settling:
    return settling_view(context.part(TableRegistry).get(request.token))


@endpoint("tables.rules")
def rules(context: ServiceContext, request: records.RulesAt) -> records.TableRules:
    night = context.part(TableRegistry).get(request.token)
    played = night.state.rules
    if 0 < request.line <= night.revision:
        played = entry_text.rules_of(night, night.entry(request.line))
    elif request.hand:
        played = night.late_in(request.hand).rules
    return records.TableRules(played.in_full())


@endpoint("tables.export")
def export(context: ServiceContext, request: records.Export) -> Download:
    table = context.part(TableRegistry).table(request.token)
    day = table.night.header.at[:10]
    name = f"night-{day}" if day.replace("-", "").isdecimal() else "night"
    if request.form == "csv":
        return Download(f"{name}.csv", "text/csv", as_csv(table.night))
    return Download(f"{name}.jsonl", "application/jsonl", write_night(table.texts))


@endpoint("tables.import_night")
def import_night(
    context: ServiceContext, request: Request, attachment: bytes, is_host: bool
) -> records.Started:
    """Takes in a night file without asking. A copy that went on differently is kept beside."""
    texts = read_night_file(attachment)
    return records.Started(take_in_unasked(context, texts, Access(is_host)).token or "")
