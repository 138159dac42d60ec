import os
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.ledger.simulation.several_hosts import Season
from tests.service.hosts import Clock

SEASONS = int(os.environ.get("SEASONS", 20))
START = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.mark.parametrize("keeps_one_copy", [False, True], ids=["both copies", "any choice"])
def test_every_host_ends_with_the_totals_and_debts_of_the_real_season(monkeypatch, keeps_one_copy):
    counts = Counter()
    for seed in range(SEASONS):
        try:
            season = Season(seed, Clock(monkeypatch, START), keeps_one_copy).play()
            season.share_everything()
            for host in season.hosts:
                if keeps_one_copy:
                    season.follow_the_choices(host)
                season.check(host)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        counts += season.counts
    print(dict(counts))
    assert all(counts[kind] for kind in ("questions", "late", "known", "extended", "merged"))
