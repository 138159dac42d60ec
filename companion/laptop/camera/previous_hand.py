"""Tracks whether the last hand's tiles still lie on the mat, so that none is proposed twice."""

import threading

FEW = 4  # a side with no more face up has been cleared: the next hand's first flowers may be there
A_GARDEN = 13


class PreviousHandTiles:
    """Records the sides that held tiles when a hand ended, until each has been seen cleared.

    The camera's thread updates it, so it does not matter whether a phone is polling.
    """

    def __init__(self, hand: int, just_begun: bool) -> None:
        self._lock = threading.Lock()
        self._hand = hand
        self._counts: dict[str, int] = {}
        self._uncleared: set[str] = set()
        # After a restart between two hands, what is first seen may be the last one's.
        self._may_find_leftovers = just_begun and hand > 1

    def _now_at(self, hand: int) -> None:
        if hand > self._hand:
            self._uncleared = {side for side, count in self._counts.items() if count > FEW}
            self._may_find_leftovers = True
        elif hand < self._hand:  # the win was undone, so its tiles are in play again
            self._uncleared = set()
            self._may_find_leftovers = False
        self._hand = hand

    def record(self, side: str, face_up: int, hand: int) -> None:
        """Notes how many tiles lie face up on a side, during that hand."""
        with self._lock:
            self._now_at(hand)
            if face_up <= FEW:
                self._uncleared.discard(side)
            elif self._uncleared and face_up > self._counts.get(side, face_up):
                self._uncleared.add(side)  # they were only pushed across
            elif side not in self._counts and self._may_find_leftovers and face_up >= A_GARDEN:
                self._uncleared.add(side)
            self._counts[side] = face_up

    def remain(self, hand: int) -> bool:
        """Whether any side still holds tiles from before that hand."""
        with self._lock:
            self._now_at(hand)
            return bool(self._uncleared)
