"""Offers and starts a group's next night, with the debts and the pot that the last one hands on."""

from collections import Counter

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.groups.lineage import order_at
from companion.ledger.groups.next_night import coins_to_hand_back, following, next_header
from companion.ledger.model import events
from companion.ledger.model.events import Transfer
from companion.ledger.model.night import Night
from companion.ledger.model.records import Header
from companion.ledger.playback.timeline import begin
from companion.ledger.posting.post_entries import post_internal
from companion.ledger.reports.settle_up import suggested_transfers
from companion.messages import say
from companion.service.club.endpoints import card_to_keep
from companion.service.context import ServiceContext
from companion.service.groups.schemas import Again, Holder, Offer, Offering
from companion.service.nights.notes import NightNotes
from companion.service.nights.related import RelatedNights
from companion.service.tables.registry import TableRegistry, now
from companion.service.tables.titles import group_of, night_id_for
from companion.service.tables.views import coins_view

_WENT_ON = say(
    "groups.went_on",
    "This night went on elsewhere, with its tab and its jai alai. "
    "Open the newer night's link or file, and play again from that.",
)
_ONLY_A_COPY = say(
    "groups.only_a_copy",
    "This is only a copy to read. Play again from the table's own link, or ask the host.",
)


def _keeps_pot(night: Night) -> bool:
    state = night.state
    return state.ended == "keep" and bool(state.terms.target) and not state.carried_over


def _ended(night: Night, keep_pot: bool, holder: int | None) -> Night:
    """Returns the night as Play again would end it. Nothing is stored."""
    if night.state.carried_over:
        return night
    if not night.state.ended:
        night = post_internal(night, events.End("keep" if keep_pot else "return"), now())
    if holder is not None and holder != night.state.pot_holder and _keeps_pot(night):
        night = post_internal(night, events.PotHolder(holder), now())
    return night


def _holders(night: Night) -> list[Holder]:
    """Returns who may hold a pot that is kept on a tab, the one with most to collect first."""
    state = night.state
    if state.cash or not state.pot or state.carried_over or state.ended == "return":
        return []
    people = sorted(state.seated, key=lambda person: -state.balances.get(person, 0))
    if state.pot_holder is not None:
        people = list(dict.fromkeys([state.pot_holder, *people]))
    return [Holder(person, night.name(person)) for person in people]


def _regulars(night: Night) -> list[str]:
    left = [night.typed_name(one) for one in night.people if one not in night.state.seats]
    here = {night.key(person) for person in night.people}
    absent = [name for key, name in reversed(dict(night.state.absent).items()) if key not in here]
    return [name for name in dict.fromkeys([*left, *absent]) if name]


def offer(context: ServiceContext, request: Offering) -> Offer:
    related, token = context.part(RelatedNights), request.token
    night = context.part(TableRegistry).get(token)
    state, rules = night.state, night.state.rules
    ended = night
    if request.keep_pot is not None or (state.ended and request.holder is not None):
        ended = _ended(night, request.keep_pot is not False, request.holder)
    current, holders = related.current(token), _holders(ended)
    if request.keep_pot and holders:  # the tab is as it would stand with the holder that is offered
        ended = _ended(ended, True, holders[0].player)
    went_on = None
    if related.copy_kind(token) == "read_only":
        went_on = _ONLY_A_COPY
    elif state.carried_over and current == token:
        went_on = _WENT_ON
    return Offer(
        players=[night.name(person) for person in state.seated],
        name=night.header.name,
        rules_name=rules.title,
        currency=rules.currency,
        stake=rules.owed(rules.price("money.base")),
        ended=state.ended is not None,
        pot=0 if state.carried_over else state.pot,
        tab=[] if state.carried_over else coins_view(ended, suggested_transfers(ended)),
        next_token=None if current == token else current,
        revision=night.revision,
        seats=[None if person is None else night.typed_name(person) for person in state.seats],
        regulars=_regulars(night),
        went_on=went_on,
        sent_away=context.part(NightNotes).of(token).sent and not state.carried_over,
        hand_back=coins_view(night, coins_to_hand_back(night)),
        holder=holders[0].player if holders else None,
        holders=holders,
    )


def _tab_changed() -> IllegalError:
    return IllegalError(
        say("groups.tab_changed", "The debts have changed since you looked. Look at them again.")
    )


def _debts_to_carry(night: Night, request: Again) -> list[Transfer]:
    debts = suggested_transfers(night)
    if not Counter([*request.carry, *request.paid]) <= Counter(debts):
        raise _tab_changed()
    if request.carry_tab:
        return [debt for debt in debts if debt not in request.paid]
    return request.carry


def _following_header(context: ServiceContext, token: str, request: Again) -> Header:
    """Ends the night, and returns the first line of the next. An error leaves it as it was."""
    tables, related = context.part(TableRegistry), context.part(RelatedNights)
    table = tables.table(token)
    if request.seen and table.state_at(request.seen).owed != table.night.state.owed:
        raise _tab_changed()
    if context.part(NightNotes).of(token).sent and not request.nobody_played:
        raise IllegalError(
            say("groups.sent_away", "This night was sent to others. Has anyone played since?")
        )
    handed_back = () if request.keep_pot else coins_to_hand_back(table.night)
    night = _ended(table.night, request.keep_pot, request.holder)
    tab, keeps_pot = _debts_to_carry(night, request), _keeps_pot(night)
    if request.paid:
        night = post_internal(night, events.Handover(transfers=tuple(request.paid)), now())
    header = next_header(night, request.players, tab, keeps_pot, handed_back)
    begin(header)  # which refuses players that cannot be seated
    tables.change(token, lambda _: night)
    lineage = related.nights_among(related.family(token)).lineage
    summary = related.summary(token)
    return following(header, night, [summary.identity, *lineage.ancestors(summary)], tab, keeps_pot)


def _lost_header(night: Night, carried: events.CarryOver, request: Again) -> Header:
    """Returns the next night of one that is carried over already, although that is not here."""
    if carried.night_id == request.id:  # an earlier release was stopped between its two writes
        header = next_header(night, request.players, carried.tab, carried.pot)
        return replace(header, id=carried.night_id)
    if not request.afresh:
        raise IllegalError(_WENT_ON)
    return next_header(night, request.players)


def play_again(context: ServiceContext, request: Again) -> str:
    """Returns the group's next night. It is stored before the last one is marked as carried over.

    If that second write is lost, the next catch-up makes it from the new night's first line.
    """
    tables, related = context.part(TableRegistry), context.part(RelatedNights)
    token = request.token
    with tables.starting, tables.lock(token):
        night = tables.get(token)
        if related.copy_kind(token) == "read_only":
            raise IllegalError(_ONLY_A_COPY)
        if (current := related.current(token)) != token:
            related.catch_up(token)
            return current
        card = card_to_keep(context, token)
        if night.state.carried_over:
            header = _lost_header(night, night.state.carried_over, request)
        else:
            header = _following_header(context, token, request)
        lineage = related.nights_among(related.family(token)).lineage
        header = replace(
            header,
            id=header.id or night_id_for(request.id),
            card=card,
            group=group_of(token, related.title(token)),
            order=max(lineage.position(related.summary(token)) + 1, order_at(now())),
            tile_set=header.tile_set if request.tile_set is None else request.tile_set,
        )
        started = tables.start(header)
        related.catch_up(started)
        return started
