"""Deals a player's tiles. Most hands are not wins, so winning is no clue to whose a tile is."""

from dataclasses import dataclass

from companion.tiles import FLOWERS, SUITED, TILES
from companion.training.synthetic.layouts import one_of_each
from companion.training.synthetic.random_draws import Rng, between, one_of
from companion.vision.classify.classes import BACK, JOKER

HONOURS = TILES[27:34]
Group = list[str]


@dataclass
class Deal:
    concealed: list[Group]
    exposed: list[Group]
    garden: Group
    last: str | None  # the tile just drawn or claimed, if it is shown apart
    in_play: tuple[str, ...]  # the faces that are discarded in this game


def _set(rng: Rng, faces: tuple[str, ...], kong: bool = False) -> Group:
    place = between(rng, 0, len(faces) - 1)
    if kong or place >= len(SUITED) or rng.random() < 0.3:
        return [faces[place]] * (4 if kong else 3)
    first = place - max(place % 9 - 6, 0)
    run: Group = list(SUITED[first : first + 3])
    return run if rng.random() < 0.8 else [run[i] for i in rng.permutation(3)]


def exposed_set(rng: Rng, faces: tuple[str, ...], kongs: float = 0.18) -> Group:
    group = _set(rng, faces, kong=rng.random() < kongs)
    if len(group) == 4 and rng.random() < 0.5:
        return [BACK] * 4 if rng.random() < 0.65 else [BACK, *group[1:3], BACK]
    return group


def garden(rng: Rng, filipino: bool) -> Group:
    pool = [*FLOWERS, *HONOURS * 4] if filipino else FLOWERS
    count = between(rng, 0, one_of(rng, (6, 12, 20))) if filipino else between(rng, -4, 4)
    return [pool[i] for i in rng.permutation(len(pool))[: max(count, 0)]]


def _spoil(rng: Rng, groups: list[Group], faces: tuple[str, ...], share: float) -> None:
    for group in groups:
        for place in range(len(group)):
            if rng.random() < share:
                group[place] = one_of(rng, faces)


def _miscount(rng: Rng, groups: list[Group], faces: tuple[str, ...]) -> None:
    """Makes the hand dead: a tile or a whole set too many or too few."""
    fault = rng.random()
    if fault < 0.35:
        one_of(rng, groups).append(one_of(rng, faces))
    elif fault < 0.55:
        groups.append([one_of(rng, faces) for _ in range(between(rng, 1, 2))])
    elif fault < 0.7:
        groups.insert(0, _set(rng, faces))
    elif fault < 0.85 or len(groups) < 2:
        max(groups, key=len).pop()
    else:
        del groups[: between(rng, 1, len(groups) - 1)]


def deal(rng: Rng) -> Deal:
    """Deals a Filipino, Visayan or Hong Kong hand. About one in six has the wrong count."""
    game = rng.random()
    filipino, visayan = game < 0.42, game > 0.84
    faces: tuple[str, ...] = (
        SUITED if filipino else (*SUITED, *HONOURS * one_of(rng, (1, 1, 1, 2, 9)))
    )
    sets = 5 if filipino or visayan or rng.random() < 0.25 else 4
    kongs = one_of(rng, (0.15,) * 9 + (0.9,))
    exposed = [
        exposed_set(rng, faces, kongs) for _ in range(one_of(rng, (0, 0, 0, 1, 1, 2, 2, 3, 4)))
    ]
    concealed = [_set(rng, faces) for _ in range(sets - len(exposed))]
    if visayan:
        for special in one_of_each(rng):
            if concealed:
                concealed.pop()
                (exposed if len(special) == 4 or rng.random() < 0.6 else concealed).append(special)
    concealed.insert(between(rng, 0, len(concealed)), [one_of(rng, faces)] * 2)
    if len(concealed) >= 5 and rng.random() < 0.08:  # seven pairs
        concealed[:5] = [[one_of(rng, faces)] * 2 for _ in range(7)]
    _spoil(rng, concealed, faces, one_of(rng, (0, 0, 0, 0.08, 0.3, 0.9)))
    if rng.random() < 0.04:
        _spoil(rng, concealed + exposed, (JOKER,), 0.15)
    moment, last = rng.random(), None
    if moment < 0.3:
        last = one_of(rng, concealed).pop()
    elif moment < 0.6:  # between turns
        one_of(rng, concealed).pop()
    if rng.random() < 0.16 and sum(map(len, concealed)) > 2:
        _miscount(rng, concealed, faces)
    concealed = [group for group in concealed if group] or [[one_of(rng, faces)]]
    return Deal(concealed, exposed, garden(rng, filipino), last, faces[:34])
