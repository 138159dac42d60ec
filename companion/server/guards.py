"""Keeps other web sites out, and turns errors into statuses and plain words."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import Forbidden, HTTPException

from companion.errors import CompanionError, InputError, SetupError, TooLargeError
from companion.ledger.checks import AlreadyEnteredError
from companion.ledger.tables import NoSuchTableError

_STATUSES = {
    TooLargeError: 413,
    InputError: 400,
    NoSuchTableError: 404,
    AlreadyEnteredError: 409,
    SetupError: 507,
}
_WORDS = {
    413: "That file is too large: 60 MB at most.",
    500: "Something went wrong in the companion. Nothing that was saved is lost.",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _is_ours(name: str, allowed: Collection[str]) -> bool:
    """A public name that points here is another site's, trying to read us (DNS rebinding)."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".local") or name in allowed
    return True


def guard(app: Flask, allowed_hosts: Collection[str]) -> None:
    allowed = {name.lower() for name in allowed_hosts}

    @app.before_request
    def refuse_strangers() -> None:
        if not _is_ours(urlsplit(f"//{request.host}").hostname or "", allowed):
            raise Forbidden("To use this name, start the companion with --allow-host NAME.")
        if request.origin and request.origin.partition("://")[2] != request.host:
            raise Forbidden("Another web site cannot use the companion.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.errorhandler(CompanionError)
    def our_error(error: CompanionError) -> tuple[Response, int]:
        status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
        asks = {"answers": error.answers} if isinstance(error, AlreadyEnteredError) else {}
        return jsonify(error=str(error), **asks), status

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
        status = error.code or 500
        headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
        return jsonify(error=_WORDS.get(status, error.description)), status, headers
