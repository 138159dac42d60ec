"""Limits a training run to some minutes, and sets its learning rate. It can be resumed."""

import math
import time
from pathlib import Path

WARM_UP = 0.02
GOING_ON = 0.45  # of the peak rate, from trained models: the whole of it undoes what they know


class TimeBox:
    def __init__(self, folder: Path, minutes: float, going_on: bool = False) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._file = folder / "seconds-spent.txt"
        self.seconds = minutes * 60
        self._share = GOING_ON if going_on else 1
        self._before = float(self._file.read_text()) if self._file.exists() else 0.0
        self._start: float | None = None

    @property
    def spent(self) -> float:
        """The seconds used so far. They count from the first step, so loading the data is free."""
        self._start = self._start or time.monotonic()
        return self._before + time.monotonic() - self._start

    @property
    def used_up(self) -> bool:
        return self._before >= self.seconds if self._start is None else self.spent >= self.seconds

    def rate(self, peak: float) -> float:
        peak *= self._share
        done = min(self.spent / self.seconds, 1)
        return peak * min(done / WARM_UP + 0.02, 1) * (0.505 + 0.495 * math.cos(math.pi * done))

    def save(self) -> None:
        """Records the seconds used. Call it with each checkpoint."""
        self._file.write_text(str(self.spent))
