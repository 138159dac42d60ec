"""Any event, from any revision, in any order: what holds whatever is entered."""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.errors import InputError
from companion.laptop.legacy_api.table_json import entry_json, settling_json, table_json
from companion.ledger.format_1.requests import read_drafts
from companion.ledger.night_file import open_night, read_night, totals
from companion.ledger.posting.confirmations import DefaultAnswers
from companion.ledger.posting.drafts import Author
from companion.ledger.reports.csv_export import as_csv
from companion.service.rpc import as_plain
from companion.service.tables.registry import TableRegistry
from companion.service.tables.views import entry_view, table_view
from tests.laptop.legacy_api.client import IDS, correct, kong, plain, void
from tests.ledger.every_event import EVENTS, RULES
from tests.service.memory import caller, memory_host
from tests.support import NAMES, night_text, win

HOUSES = [
    RULES,
    RULES | {"markers": {"target": 2, "top_up": 1}},
    "jokers",
    "hong-kong-common",
    "visayan",
]
SEATS, LATE = st.integers(0, 3), st.sampled_from([0, 0, 0, 1, 2, 5])


def shown(night):
    history = [
        (entry_json(night, one), as_plain(entry_view(night, one), "fil")) for one in night.entries
    ]
    return (
        table_json(night),
        as_plain(table_view(night)),
        settling_json(night),
        as_csv(night),
        history,
    )


class RandomNight(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from(HOUSES), format_1=st.booleans())
    def start(self, rules, format_1):
        host = memory_host()
        self.tables = host.part(TableRegistry)
        if format_1:
            self.token = self.tables.store(
                read_night(night_text(kong(), {"event": "draw"}, rules=rules))[0]
            )
        else:
            self.token = caller(host)("tables.start", id="1", players=NAMES, rules=rules)["token"]

    @property
    def night(self):
        return self.tables.get(self.token)

    def attempt(self, event, late):
        before = self.night

        def read(table):
            saw = table.state_at(before.revision - late)
            return read_drafts([event], before, saw), Author(
                before.revision - late, saw.hand_number
            )

        try:
            self.tables.post(self.token, next(IDS), read, DefaultAnswers())
        except InputError:
            assert self.night is before

    @rule(event=st.sampled_from(EVENTS), seat=SEATS, late=LATE)
    def anything(self, event, seat, late):
        self.attempt(event | {key: seat for key in ("seat", "winner") if key in event}, late)

    @rule(what=st.sampled_from(["beauty", "news"]), seat=SEATS, late=LATE)
    def special_set(self, what, seat, late):
        self.attempt({"event": what, "seat": seat}, late)

    @rule(winner=SEATS, flowers=st.sampled_from([None, 0, 13]), late=LATE)
    def bunot(self, winner, flowers, late):
        if self.night.state.rules.game.has_rounds:
            self.attempt(plain(winner, None, ambitions=["all_pongs"]), late)
        else:
            self.attempt(win(winner, None, flowers=flowers), late)

    @rule(back=st.integers(0, 6), instead=st.sampled_from([None] * 8 + EVENTS[::3]), late=LATE)
    def change_of_mind(self, back, instead, late):
        line = max(self.night.revision - back, 1)
        self.attempt(correct(line, instead) if instead else void(line), late)

    @invariant()
    def nothing_is_made_or_lost(self):
        state = self.night.state
        assert sum(totals(self.night)["balances"]) + state.pot == sum(state.owed.values()) == 0
        assert state.pot == sum(state.antes.values())
        assert all(sum(part.amounts.values()) == 0 for e in self.night.entries for part in e.parts)

    def teardown(self):
        if not hasattr(self, "token"):
            return
        texts = self.tables.table(self.token).texts
        reopened = open_night(texts)
        assert shown(reopened) == shown(self.night)
        assert not any(entry.priced_afresh for entry in reopened.entries)
        bare = [
            json.dumps(
                {
                    key: value
                    for key, value in json.loads(text).items()
                    if key not in ("agreed", "repriced")
                }
            )
            for text in texts
        ]
        assert totals(open_night(bare)) == totals(
            self.night
        )  # stored amounts are what the rules give


TestRandomNight = RandomNight.TestCase
TestRandomNight.settings = settings(stateful_step_count=30)
