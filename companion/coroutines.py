"""Runs async code without an event loop."""

from collections.abc import Coroutine
from typing import Any, TypeVar, cast

Result = TypeVar("Result")


def run_sync(work: Coroutine[Any, Any, Result]) -> Result:
    """Runs a coroutine that never waits, and returns its result.

    The service and the photo pipeline are async because the browser's model runtime is. On the
    laptop nothing in them waits, so no event loop is needed.
    """
    try:
        work.send(None)
    except StopIteration as finished:
        return cast(Result, finished.value)
    work.close()
    raise RuntimeError("A coroutine waited, so it needs an event loop.")
