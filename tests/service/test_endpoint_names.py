"""A phone may hold an open page across an upgrade, so no name ever leaves this list."""

from companion.laptop.endpoint_modules import AREAS
from companion.service.rpc import every_endpoint

NAMES = """
backup.make backup.restore backup.step camera.dismiss camera.look camera.proposals camera.set_up
club.at_card club.defaults club.evening club.put_away club.put_away_old club.set_defaults
club.tables groups.again groups.join groups.join_people groups.mark_sent groups.offer groups.season
groups.set_handle house.amount house.bring_back house.change house.describe house.editor
house.export house.forget house.import_file house.listed house.put_away house.save house.set_up
house.sheet house.stakes house.starting_points laptop.addresses laptop.cards laptop.choose_address
laptop.invitation laptop.start_up nights.open nights.resolve photos.glimpse photos.look_again
photos.read referee.ambitions referee.check referee.claim referee.deal referee.dice referee.faan
referee.help referee.outcomes referee.parse referee.practice referee.sets referee.tie
referee.tie_outcomes referee.tiles referee.turn sharing.all_recent sharing.link sharing.recent
sharing.report sharing.season sharing.settle_up sharing.table_code sharing.take_link tables.export
tables.history tables.import_night tables.leaving tables.look tables.post tables.preview
tables.rules tables.settling tables.start tables.withdraw tile_sets.bring_back tile_sets.forget
tile_sets.learn tile_sets.lesson tile_sets.listed tile_sets.put_away tile_sets.unlearn
"""


def test_the_calls_are_exactly_those_listed():
    answered = {endpoint.name for endpoint in every_endpoint(AREAS)}
    assert answered == set(NAMES.split())
