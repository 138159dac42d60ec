"""Decides what goes into a night's link, and checks a link before its night is taken in."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.errors import InputError
from companion.ledger.model.night import Night
from companion.ledger.night_file import read_night, without_card
from companion.messages import Language, Message, say, verbatim
from companion.service.groups.handles import Handle
from companion.service.rpc import as_plain
from companion.service.sharing import compact_lines, link_format
from companion.service.sharing.earlier_nights import NightResult, SeasonPart, added_together
from companion.service.sharing.night_report import night_report, night_summary, table_report
from companion.service.sharing.schemas import Report

_MOST_ENTRIES = 1000  # a longer night cannot fit, so no time is spent on packing it
# Characters. This many make a code of 85 squares a side, each over 3 px on a 360 px screen.
_LONGEST_IN_A_CODE = 640


class Signature(Struct, frozen=True):
    """Who sends a link, when, in which language, and to which app."""

    address: str
    at: str
    by: str = ""
    language: Language = "en"


class Sendable(Struct):
    report: Report
    link: str | None  # None with no app's address, or if not even a summary fits


class _Extras(Struct):
    """A link's second row: what a phone needs, besides the night, to take over the score."""

    earlier: list[NightResult] = []


def _row(record: object) -> str:
    return msgspec.json.encode(record).decode()


def signed_link(report: Report, signature: Signature, more_rows: Sequence[str] = ()) -> Sendable:
    """Returns a report with its signature, and its link if that is short enough."""
    report = replace(report, sent_at=signature.at, sent_by=signature.by)
    if not signature.address:
        return Sendable(report, None)
    # Running totals would take a sixth of the link, and follow from the amounts.
    packed = replace(report, lines=[replace(line, totals=[]) for line in report.lines])
    rows = [_row(as_plain(packed, signature.language)), *more_rows]
    return Sendable(report, link_format.pack(signature.address, rows))


def night_link(
    night: Night,
    texts: Sequence[str],
    group: str,
    signature: Signature,
    handles: Mapping[int, Handle],
    earlier: Sequence[SeasonPart] = (),
) -> Sendable:
    """Returns the fullest link that fits.

    To save room, the earlier nights are first added together, then the statements are left out,
    and last the night itself.
    """
    summary = night_summary(night, handles)
    if signature.address and night.revision <= _MOST_ENTRIES:
        whole, lines = night_report(night, handles), compact_lines.shortened(without_card(texts))
        one_by_one = [added_together([part]) for part in earlier]
        together = [added_together(earlier)] if earlier else []
        for report, results in ((whole, one_by_one), (whole, together), (summary, together)):
            rows = [_row(_Extras(results)), *lines]
            made = signed_link(replace(report, group=group), signature, rows)
            if made.link:
                return made
    return signed_link(summary, signature)


def season_link(report: Report, signature: Signature) -> Sendable:
    """Returns a link to a season's report. If that is too long, the per-night rows are left out."""
    made = signed_link(report, signature)
    return made if made.link else signed_link(replace(report, lines=[]), signature)


def qr_link(night: Night, signature: Signature) -> str | None:
    """Returns a link to the standings, with the last hand if a QR code can hold that too."""
    report = table_report(night)
    for shown in (report, replace(report, last=None)):
        link = signed_link(shown, signature).link
        if link and len(link) <= _LONGEST_IN_A_CODE:
            return link
    return None


class CheckedLink(Struct):
    report: Report
    texts: list[str]  # the night's lines, as they would be stored
    night: Night
    earlier: list[NightResult]


def _as_message(kind: type, value: object) -> Message:
    if kind is Message and isinstance(value, str):
        return verbatim(value)
    raise TypeError("Expected text")


def _figures(report: Report, night: Night) -> list[Any]:
    """Returns all that a report states as a number or a name. Words differ with the language."""
    players = [
        (str(one.name) if night.typed_name(person) else "", one.balance, one.due, one.before)
        for person, one in enumerate(report.players)
    ]
    return [
        (report.name, report.at, report.currency, report.money, report.played, report.ended),
        (report.pot, report.holder, report.stakes),
        players,
        [(one.wins, one.pots) for one in report.players],
        [(one.payer, one.receiver, one.cents, one.state) for one in report.debts],
        [(one.hand, one.amounts, one.was and one.was.amounts) for one in report.lines],
    ]


def _amounts_in_words(report: Report) -> list[set[str]]:
    """Returns the amounts that each line, each debt and the best hand mention in their words."""
    texts: list[list[Message | None]] = [[line.words, *line.why] for line in report.lines]
    texts += [[debt.why] for debt in report.debts]
    texts.append([report.best.words if report.best else None])
    amount = re.compile(re.escape(report.currency) + r"\d+(?:[.,]\d+)*")
    return [set(amount.findall(" ".join(map(str, words)))) for words in texts]


def _shows_its_night(shown: Report, night: Night) -> bool:
    true = night_report(night, {}) if shown.scope == "night" else night_summary(night, {})
    if shown.scope != true.scope or _figures(shown, night) != _figures(true, night):
        return False
    mentions = zip(_amounts_in_words(shown), _amounts_in_words(true), strict=True)
    return all(mentioned <= allowed for mentioned, allowed in mentions)


def checked_link(link: str) -> CheckedLink:
    """Replays a link's night, and refuses the link unless it shows what that night comes to."""
    first_row, *rows = link_format.unpack(link)
    try:
        report = msgspec.json.decode(first_row, type=Report, dec_hook=_as_message)
        extras = msgspec.json.decode(rows[0], type=_Extras) if rows else _Extras()
        lines = compact_lines.restored(rows[1:]) if rows[1:] else []
    except (msgspec.DecodeError, RecursionError):
        raise link_format.altered() from None
    if not lines:
        raise InputError(
            say(
                "sharing.only_shows",
                "This link only shows the standings. Ask the scorer to send or export the night.",
            )
        )
    texts, night = read_night("\n".join(lines))
    if not _shows_its_night(report, night):
        raise InputError(
            say(
                "sharing.figures_differ",
                "This link's figures are not what its hands add up to, so it was not taken in.",
            )
        )
    return CheckedLink(report, texts, night, extras.earlier)
