"""The command that prints a night file as a link."""

import sys
from argparse import Namespace

from companion.cli.inputs import read_file
from companion.errors import TooLargeError
from companion.ledger.night_file import LARGEST_FILE, open_night
from companion.service.nights.file_kinds import read_night_file
from companion.service.sharing.link_format import app_address
from companion.service.sharing.links import Signature, night_link
from companion.service.tables.registry import now


def link(args: Namespace) -> int:
    signature = Signature(app_address(args.app), now(), args.by.strip()[:40], args.language)
    texts = read_night_file(read_file(args.night, LARGEST_FILE))
    night = open_night(texts)
    made = night_link(night, texts, night.header.group or "-", signature, {})
    if made.link is None:
        raise TooLargeError("Not even this night's summary fits in a link.")
    if made.report.scope == "summary":
        print(
            "The night is too long for a chat message: this link has its summary.", file=sys.stderr
        )
    print(made.link)
    return 0
