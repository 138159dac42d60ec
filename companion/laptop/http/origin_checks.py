"""Refuses requests that come from other web sites."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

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
