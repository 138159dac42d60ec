"""Random hands for the property tests."""

from collections import Counter

from hypothesis import strategies as st

from companion.tiles import SUITED


def winning_tiles(rng, sets=5, kinds=SUITED):
    while True:
        tiles = [rng.choice(kinds)] * 2
        if sets == 5 and rng.random() < 0.2:
            tiles, count = [tile for _ in range(7) for tile in [rng.choice(kinds)] * 2], 1
        else:
            count = sets
        for _ in range(count):
            first = rng.choice(kinds)
            chow = first.is_suited and first.number <= 7 and rng.random() < 0.6
            tiles += SUITED[first.order : first.order + 3] if chow else [first] * 3
        if max(Counter(tiles).values()) <= 4:
            return tiles


def with_melds(rng, tiles):
    """The text of `winning_tiles`, won on the pair, with its last set exposed or not."""
    last = " ".join(tiles[-3:])
    return " ".join([*tiles[1:-3], rng.choice((last, f"[{last}]")), f"+{tiles[0]}"])


def near_win(rng, changes):
    kinds = rng.choice((SUITED, SUITED[:18], SUITED[:9]))
    tiles = winning_tiles(rng, kinds=kinds)
    for _ in range(changes):
        tiles[rng.randrange(17)] = rng.choice([tile for tile in kinds if tiles.count(tile) < 4])
    rng.shuffle(tiles)
    return tiles


rngs = st.randoms(use_true_random=True)
near_wins = st.builds(near_win, rngs, st.integers(0, 2))
