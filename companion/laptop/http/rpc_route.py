"""The one route through which the page reaches the service."""

from contextlib import nullcontext

from flask import Blueprint, Response, request

from companion.coroutines import run_sync
from companion.laptop.endpoint_modules import AREAS
from companion.laptop.http.request_helpers import (
    LARGEST_JSON,
    body_bytes,
    is_host,
    language,
    laptop,
    require_at_most,
)
from companion.service.rpc import answer

api = Blueprint("calls", __name__, url_prefix="/api/call")
PHOTO_AREAS = ("photos", "tile_sets")


@api.post("/<name>")
def call(name: str) -> Response:
    upload = None
    if request.mimetype == "multipart/form-data":
        body = request.form.get("request", "").encode()
        require_at_most(len(body), LARGEST_JSON)
        upload = request.files.get("attachment")
    else:
        body = body_bytes(LARGEST_JSON)
    is_a_photo = upload is not None and name.partition(".")[0] in PHOTO_AREAS
    with laptop().turn_to_read() if is_a_photo else nullcontext():
        reply = run_sync(
            answer(
                laptop(),
                name,
                body,
                attachment=b"" if upload is None else upload.read(),
                language=language(),
                is_host=is_host(),
                areas=AREAS,
            )
        )
    return Response(reply.body, reply.status, content_type="application/json")
