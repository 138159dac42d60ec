"""The app factory."""

import mimetypes
from collections.abc import Collection

from flask import Flask, Response, send_file

from companion.bundled import SAMPLE_PHOTO, WEB
from companion.server import camera_api, photos_api, rules_api, tables_api
from companion.server.guards import guard
from companion.server.home import Home
from companion.vision.photo import LARGEST_FILE

LARGEST_REQUEST = LARGEST_FILE + 100_000


def create_app(home: Home, allowed_hosts: Collection[str] = ()) -> Flask:
    # Windows takes these from its registry, where they are sometimes wrong.
    for kind, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=WEB / "static")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["companion"] = home
    guard(app, allowed_hosts)
    for routes in (rules_api, photos_api, tables_api, camera_api):
        app.register_blueprint(routes.api)

    @app.get("/")
    @app.get("/t/<key>")
    @app.get("/host/<key>")
    def page(key: str = "") -> Response:
        return send_file(WEB / "index.html")

    @app.get("/sample.jpg")
    def sample() -> Response:
        return send_file(SAMPLE_PHOTO)

    return app
