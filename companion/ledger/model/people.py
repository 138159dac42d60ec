"""The keys by which a group knows its people from night to night.

A key is the name under which somebody first played, in lower case. So two hosts that have never
met give a newcomer the same key, and nights from before there were keys need none stored.
"""

from collections.abc import Callable, Iterable, Mapping


def usual_key(name: str, person: int) -> str:
    """Returns the key of somebody whom the night says nothing more about."""
    return name.casefold() or f"player {person + 1}"


def key_of_absentee(name: str, here: Iterable[str], absent: Mapping[str, str]) -> str | None:
    """Returns the key of the group's person of this name who is not in the night yet, if any."""
    taken = set(here)
    for key, known in absent.items():
        if known.casefold() == name.casefold() and key not in taken:
            return key
    return None


def key_for_newcomer(name: str, here: Iterable[str], absent: Mapping[str, str]) -> str:
    """Returns an absent regular's key, or else a new one.

    Somebody may arrive under a name that another person has since given up. They are taken to be
    two people, since two can be joined but one cannot be split.
    """
    taken = set(here)
    if known := key_of_absentee(name, taken, absent):
        return known
    key, count = name.casefold(), 1
    while key in taken or key in absent:
        count += 1
        key = f"{name.casefold()} #{count}"
    return key


def joined_keys(same_people: Iterable[tuple[str, str]]) -> Callable[[str], str]:
    """Returns a function that gives one key for all the keys of a person who was joined."""
    parent: dict[str, str] = {}

    def one_key(key: str) -> str:
        while key in parent:
            parent[key] = parent.get(parent[key], parent[key])  # which keeps the chains short
            key = parent[key]
        return key

    for first, second in same_people:
        kept, other = sorted((one_key(first), one_key(second)))
        if kept != other:
            parent[other] = kept
    return one_key
