"""Endpoints for a group: its next night, its season, its people and their payment handles."""

from companion.service.context import ServiceContext
from companion.service.groups import play_again, schemas
from companion.service.groups import season as seasons
from companion.service.groups.handles import Handle, Handles
from companion.service.nights.notes import NightNotes
from companion.service.nights.related import Access
from companion.service.rpc import Done, endpoint
from companion.service.tables.registry import TableRegistry
from companion.service.tables.schemas import Started


@endpoint("groups.offer")
def offer(context: ServiceContext, request: schemas.Offering) -> schemas.Offer:
    return play_again.offer(context, request)


@endpoint("groups.again")
def again(context: ServiceContext, request: schemas.Again) -> Started:
    return Started(play_again.play_again(context, request))


@endpoint("groups.mark_sent")
def mark_sent(context: ServiceContext, request: schemas.MarkSent) -> Done:
    context.part(TableRegistry).get(request.token)
    context.part(NightNotes).mark_sent(request.token, request.sent)
    return Done()


@endpoint("groups.season")
def season(context: ServiceContext, request: schemas.SeasonOf, is_host: bool) -> schemas.Season:
    return seasons.season_view(context, request.token, Access(is_host, request.holds))


@endpoint("groups.join")
def join(context: ServiceContext, request: schemas.JoinGroups) -> Done:
    seasons.join_groups(context, request.token, request.other)
    return Done()


@endpoint("groups.join_people")
def join_people(context: ServiceContext, request: schemas.JoinPeople) -> Done:
    seasons.join_people(context, request.token, request.key, request.other)
    return Done()


@endpoint("groups.set_handle")
def set_handle(context: ServiceContext, request: schemas.SetHandle) -> Done:
    handle = Handle(request.service, request.handle)
    context.part(Handles).set(request.token, request.player, handle)
    return Done()
