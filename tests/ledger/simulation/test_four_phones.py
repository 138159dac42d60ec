import os
from collections import Counter

from tests.ledger.simulation.four_phones import Evening

NIGHTS = int(os.environ.get("NIGHTS", 150))


def test_every_player_ends_with_what_the_real_table_gives_them():
    counts = Counter()
    for seed in range(NIGHTS):
        try:
            evening = Evening(seed).play()
            evening.check()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        counts += evening.counts
    print(dict(counts))
    assert counts["questions"] > NIGHTS
