"""What the routes share: the laptop, the host's key, and a request's body within its limit."""

import secrets

from flask import Response, current_app, request

from companion.errors import HostOnlyError, TooLargeError
from companion.fields import Fields, decode, load_json
from companion.laptop.context import Laptop
from companion.messages import LANGUAGES, Language, say

LARGEST_JSON = 200_000


def laptop() -> Laptop:
    running: Laptop = current_app.extensions["companion"]
    return running


def language() -> Language:
    """Returns the language that the request asks for, or English."""
    for known in LANGUAGES:
        if known == request.args.get("language"):
            return known
    return "en"


def is_host() -> bool:
    key = request.headers.get("X-Host-Key", "")
    return secrets.compare_digest(key.encode(), laptop().host_key.encode())


def require_host() -> None:
    if not is_host():
        raise HostOnlyError(
            say(
                "common.host_only",
                "Only the host can do this. Open the host's link, shown on the laptop.",
            )
        )


def require_at_most(size: int, largest: int) -> None:
    if size > largest:
        raise TooLargeError(
            say("laptop.too_large", "That is too large: {size} kB at most.", size=largest // 1000)
        )


def body_bytes(largest: int) -> bytes:
    require_at_most(request.content_length or 0, largest)
    return request.get_data()


def body_text(largest: int) -> str:
    return decode(body_bytes(largest))


def body() -> Fields:
    return Fields(load_json(body_text(LARGEST_JSON)))


def download(text: str, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, content_type=f"{kind}; charset=utf-8", headers=headers)
