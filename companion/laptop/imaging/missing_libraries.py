"""Says what to install when the libraries that read tiles will not load."""

import sys

from companion.errors import SetupError
from companion.messages import joined, say


def cannot_load(error: ImportError) -> SetupError:
    trouble = say(
        "laptop.cannot_load",
        "This laptop cannot read tiles, because a library did not load ({cause}). "
        "Entering wins and keeping the money still work.",
        cause=str(error).strip().partition("\n")[0],
    )
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        remedy = say(
            "laptop.install_runtime",
            "Install the Microsoft Visual C++ Redistributable (on an N edition of Windows, the "
            "Media Feature Pack too), then start the companion again.",
        )
    else:
        remedy = say(
            "laptop.install_again",
            "Install the companion again: delete its .venv folder, then start it.",
        )
    return SetupError(joined([trouble, remedy]))
