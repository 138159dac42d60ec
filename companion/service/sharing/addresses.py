"""The addresses that a laptop's links begin with. A phone's page gives its own with each call."""

from collections.abc import Callable

from companion.service.context import ServiceContext


class LinkAddresses:
    def __init__(self, context: ServiceContext) -> None:
        self.app = ""  # from --app
        self.nearby: Callable[[], str] | None = None  # the laptop's, for phones on its Wi-Fi
