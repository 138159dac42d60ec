"""A phone may hold an open page across an upgrade, so no name ever leaves this list."""

from companion.laptop.endpoint_modules import AREAS
from companion.service.rpc import every_endpoint

NAMES = """
backup.make backup.restore camera.look camera.proposals camera.set_up club.at_card club.defaults
club.put_away club.put_away_old club.set_defaults club.tables groups.again groups.offer
groups.season house.amount house.bring_back house.change house.describe house.editor house.export
house.forget house.import_file house.listed house.put_away house.save house.sheet house.stakes
laptop.addresses laptop.cards laptop.choose_address laptop.invitation laptop.start_up
photos.glimpse photos.read referee.check referee.claim referee.dice referee.help referee.outcomes
referee.parse referee.sets referee.tie referee.tie_outcomes referee.tiles referee.turn
tables.export tables.history tables.import_night tables.look tables.post tables.preview
tables.rules tables.settling tables.start tables.withdraw tile_sets.bring_back tile_sets.forget
tile_sets.learn tile_sets.lesson tile_sets.listed tile_sets.put_away tile_sets.unlearn
"""


def test_every_released_call_is_still_answered():
    answered = {endpoint.name for endpoint in every_endpoint(AREAS)}
    assert set(NAMES.split()) - answered == set()
