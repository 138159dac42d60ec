"""Turns whatever stops a request into a status and plain words."""

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from companion.errors import BusyError, CompanionError
from companion.laptop.http.request_helpers import language
from companion.laptop.imaging.missing_libraries import cannot_load
from companion.messages import say, verbatim
from companion.service.rpc import error_reply

LARGEST_UPLOAD = 60_000_000
TOO_LARGE = say(
    "laptop.file_too_large",
    "That file is too large: {size} MB at most.",
    size=LARGEST_UPLOAD // 10**6,
)
_WORDS = {
    413: TOO_LARGE,
    500: say(
        "laptop.fault", "Something went wrong in the companion. Nothing that was saved is lost."
    ),
}


def _our_error(error: CompanionError) -> Response:
    reply = error_reply(error, language())
    headers = {"Retry-After": "1"} if isinstance(error, BusyError) else {}
    return Response(reply.body, reply.status, headers, content_type="application/json")


def _missing_library(error: ImportError) -> Response:
    """The libraries that read tiles are the only ones that load after start-up."""
    return _our_error(cannot_load(error))


def _http_error(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
    status = error.code or 500
    message = _WORDS.get(status) or verbatim(error.description or "")
    headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
    return jsonify(error=message.in_language(language()), id=message.id), status, headers


def explain_errors(app: Flask) -> None:
    app.register_error_handler(CompanionError, _our_error)
    app.register_error_handler(ImportError, _missing_library)
    app.register_error_handler(HTTPException, _http_error)
