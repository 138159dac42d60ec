"""Serves the built page, at each address that a link or a QR code can name."""

import mimetypes
from pathlib import Path

from flask import Blueprint, Response, request, send_file, send_from_directory
from werkzeug.security import safe_join

from companion.bundled import SAMPLE_PHOTO, WEB
from companion.errors import SetupError
from companion.messages import say

api = Blueprint("pages", __name__)
A_YEAR = 365 * 24 * 3600
# Windows takes these from its registry, where they are sometimes wrong.
_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@api.get("/")
@api.get("/t/<key>")
@api.get("/c/<key>")
@api.get("/host/<key>")
def page(key: str = "") -> Response:
    if not (WEB / "index.html").is_file():
        raise SetupError(
            say(
                "laptop.page_not_built",
                "The page has not been built. Start the companion with scripts/run.py.",
            )
        )
    return send_file(WEB / "index.html")


@api.get("/static/<path:name>")
def built_file(name: str) -> Response:
    """The build puts a hash in each name, so a phone may keep the file for good."""
    kind = _KINDS.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    packed = safe_join(str(WEB / "static"), f"{name}.gz")
    if packed and Path(packed).is_file() and request.accept_encodings["gzip"]:
        response = send_file(packed, kind, download_name=name, max_age=A_YEAR)
        response.content_encoding = "gzip"
    else:
        response = send_from_directory(WEB / "static", name, mimetype=kind, max_age=A_YEAR)
    response.vary.add("Accept-Encoding")
    return response


@api.get("/sample.jpg")
def sample() -> Response:
    return send_file(SAMPLE_PHOTO)
