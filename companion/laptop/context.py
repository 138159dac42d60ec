"""The service context on a laptop: its data folder, and the objects that only a laptop has."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from companion.errors import BusyError, NotFoundError, SetupError
from companion.files import cannot_write
from companion.laptop.imaging.missing_libraries import cannot_load
from companion.laptop.startup.addresses import Listening
from companion.laptop.startup.recovery_notices import Notice, recovery_notices, remark_on_losses
from companion.laptop.storage.folder import FolderFiles
from companion.laptop.storage.nights import StoredNights
from companion.messages import say
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.photos.reader_provider import ReaderProvider
from companion.service.ports import Files

if TYPE_CHECKING:
    from companion.laptop.camera.proposals import CameraProposals
    from companion.vision.ports import Ports

PHOTOS_AT_ONCE = 6  # one is read while the rest wait; fewer than the server's threads
_KEY_BYTES = 12


def _host_key(files: Files) -> str:
    key = (files.read("host-key") or b"").strip()
    if len(key) < 2 * _KEY_BYTES or not key.isalnum():
        key = secrets.token_hex(_KEY_BYTES).encode()
        files.write("host-key", key)
    return key.decode()


@contextmanager
def _sole_use_of(data: Path) -> Iterator[None]:
    """The system holds the lock for us, so a companion that is killed leaves none behind."""
    lock = FileLock(data / "lock", thread_local=False)
    try:
        data.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire(timeout=0)
    except Timeout:
        raise SetupError(
            say(
                "laptop.folder_in_use",
                "Another companion is using {folder}. "
                "Use that one, stop it, or choose another folder with --data.",
                folder=data,
            )
        ) from None
    except OSError as error:
        raise cannot_write(data, error) from None
    try:
        yield
    finally:
        lock.release()


def _open_ports() -> "Ports":
    from companion.laptop.imaging.models import open_ports

    return open_ports()


class Laptop(ServiceContext):
    """Close it when done: until then no other can use its data folder."""

    def __init__(self, data: Path, listening: Listening | None = None) -> None:
        self.data = data
        self.listening = listening or Listening("127.0.0.1", 8000)
        self.camera: CameraProposals | None = None
        self._photo_queue = threading.Semaphore(PHOTOS_AT_ONCE)
        self._reading = threading.Lock()
        with ExitStack() as opened:
            opened.enter_context(_sole_use_of(data))
            self.stored = opened.enter_context(closing(StoredNights(data)))
            super().__init__(self.stored, FolderFiles(data))
            self.supply(ReaderProvider, ReaderProvider(self, _open_ports))
            self.host_key = _host_key(self.files)
            self.notices = recovery_notices(self.stored)
            if error := self.part(ClubSettings).rules_error():
                self.notices.append(Notice(error))
            remark_on_losses(self, self.stored)
            self._on_close = opened.pop_all()

    def start_reading(self, camera: str | None) -> None:
        """Loads the models before the first photo comes. The ledger runs even if they will not."""
        try:
            self.part(ReaderProvider).reader()
            if camera:
                from companion.laptop.camera.proposals import CameraProposals

                self.camera = self._on_close.enter_context(closing(CameraProposals(self, camera)))
        except ImportError as error:
            self.notices.append(Notice(cannot_load(error).message))
        except SetupError as error:
            self.notices.append(Notice(error.message))

    def require_camera(self) -> "CameraProposals":
        if self.camera is None:
            raise NotFoundError(
                say("laptop.no_camera", "There is no camera. Start the companion with --camera 0.")
            )
        return self.camera

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """One photo at a time and a short queue, so a burst never starves the ledger."""
        if not self._photo_queue.acquire(blocking=False):
            raise BusyError(
                say("laptop.many_photos", "Many photos came at once. Try again in a moment.")
            )
        try:
            with self._reading:
                yield
        finally:
            self._photo_queue.release()

    def close(self) -> None:
        self._on_close.close()
