"""The Flask app."""

from collections.abc import Collection

from flask import Flask

from companion.laptop.context import Laptop
from companion.laptop.http import rpc_route, static_pages
from companion.laptop.http.error_responses import LARGEST_UPLOAD, explain_errors
from companion.laptop.http.origin_checks import guard
from companion.laptop.legacy_api import camera, photos, rules, tables

LARGEST_REQUEST = LARGEST_UPLOAD + 100_000
BLUEPRINTS = (
    static_pages.api,
    rpc_route.api,
    rules.api,
    photos.api,
    camera.api,
    tables.api,
)


def create_app(laptop: Laptop, allowed_hosts: Collection[str] = ()) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["companion"] = laptop
    guard(app, allowed_hosts)
    explain_errors(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
