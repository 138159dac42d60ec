"""The Flask app."""

from collections.abc import Collection

from flask import Flask

from companion.laptop import (
    call_route,
    pages,
    released_camera,
    released_photos,
    released_rules,
    released_tables,
)
from companion.laptop.guards import guard
from companion.laptop.host import Laptop
from companion.laptop.refusals import LARGEST_UPLOAD, explain_errors

LARGEST_REQUEST = LARGEST_UPLOAD + 100_000
BLUEPRINTS = (
    pages.api,
    call_route.api,
    released_rules.api,
    released_photos.api,
    released_camera.api,
    released_tables.api,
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
