"""The one route through which the page reaches the service."""

from collections.abc import Coroutine
from contextlib import nullcontext
from typing import Any, TypeVar, cast

from flask import Blueprint, Response, request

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
Result = TypeVar("Result")


def run_now(work: Coroutine[Any, Any, Result]) -> Result:
    """The service is async for the phone's sake. Nothing here waits, so no loop is needed."""
    try:
        work.send(None)
    except StopIteration as finished:
        return cast(Result, finished.value)
    work.close()
    raise RuntimeError("A call on the laptop waited for an event loop.")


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
        reply = run_now(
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
