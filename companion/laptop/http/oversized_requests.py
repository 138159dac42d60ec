"""Answers a request past the size limit with {"error"}, as the app answers its own errors.

Waitress refuses a very large one from its headers, before the app sees it, and in plain text.
"""

from typing import Any
from urllib.parse import parse_qs

from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from companion.errors import TooLargeError
from companion.laptop.http.error_responses import TOO_LARGE
from companion.messages import LANGUAGES
from companion.service.rpc import error_reply


class _ExplainingErrorTask(ErrorTask):
    request: Any  # waitress's type hints take it for the error itself

    def execute(self) -> None:
        if self.request.error.code != 413:
            super().execute()
            return
        asked = parse_qs(self.request.query).get("language", [])
        language = next((known for known in LANGUAGES if known in asked), LANGUAGES[0])
        body = error_reply(TooLargeError(TOO_LARGE), language).body
        self.status = "413 Request Entity Too Large"
        self.response_headers = [*self.response_headers, ("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class ExplainingChannel(HTTPChannel):
    error_task_class = _ExplainingErrorTask
