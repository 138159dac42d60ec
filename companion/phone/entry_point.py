"""The object through which the browser's worker calls the service."""

import json
import random
from typing import TYPE_CHECKING, cast

from companion.coroutines import run_sync
from companion.messages import Language
from companion.phone.javascript import Buffer
from companion.phone.storage import BrowserFiles, BrowserNights, Store
from companion.service import rpc
from companion.service.context import ServiceContext
from companion.service.photos.reader_provider import ReaderProvider

if TYPE_CHECKING:
    from companion.phone.vision_bridge import VisionBridge
    from companion.vision.ports import Ports

# The areas that every night uses, and that need no numpy.
EVERYDAY_AREAS = ("referee", "house", "tables", "groups")
KNOWN_WIN = b'{"rules": "handbook", "hand": "111m 456m 234p 678p 45s 99s +6s"}'


def prepare() -> None:
    """Imports the everyday endpoints, and checks the verdict on a known hand.

    The worker takes its snapshot of Python's memory after this. It calls this again when it has
    restored one, and starts afresh if that raises.
    """
    random.seed()  # or every start from one snapshot would draw the same numbers
    rpc.every_endpoint({area: rpc.AREAS[area] for area in EVERYDAY_AREAS})
    no_storage = cast(ServiceContext, None)  # a verdict reads none
    reply = run_sync(rpc.answer(no_storage, "referee.check", KNOWN_WIN))
    if not json.loads(reply.body)["answer"]["mahjong"]:
        raise RuntimeError("A known win was not found to be one.")


class Phone(ServiceContext):
    """The service on a phone. The worker replaces it when the store changes or refuses a write."""

    def __init__(self, store: Store, vision: "VisionBridge") -> None:
        super().__init__(BrowserNights(store), BrowserFiles(store))
        self._vision = vision
        self.supply(ReaderProvider, ReaderProvider(self, self._open_ports))

    def _open_ports(self) -> "Ports":
        from companion.phone.vision_bridge import open_ports  # it needs numpy, which arrives later

        return open_ports(self._vision)

    async def answer(
        self, name: str, body: str, language: Language, attachment: Buffer | None = None
    ) -> str:
        """Runs one call, and returns its status and body as a JSON object."""
        reply = await rpc.answer(
            self,
            name,
            body.encode(),
            attachment=b"" if attachment is None else attachment.to_bytes(),
            language=language,
            is_host=True,
        )
        return f'{{"status":{reply.status},"body":{reply.body.decode()}}}'
