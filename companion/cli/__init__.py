"""The `companion` command. A command's heavy imports load only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from companion.errors import CompanionError
from companion.messages import LANGUAGES


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="companion", description="The Mahjong Table Companion.")
    parser.add_argument("--version", action="version", version=version("mahjong-table-companion"))
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, module: str, about: str, *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(module=module)
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="print JSON, not words")
        if "rules" in shared:
            sub.add_argument("--rules", help="a preset's name, or a house-rules file")
        if "data" in shared:
            sub.add_argument("--data", type=Path, help="where nights and tile sets are kept")
        if "hand" in shared:
            sub.add_argument("--discarder", help="the seat, 0 to 3, that threw the tile")
            sub.add_argument("--joker", help="this hand's joker tile")
            sub.add_argument("--dealer", help="Hong Kong: the dealer's seat")
            sub.add_argument("--round-wind", help="Hong Kong: east, south, west or north")
            sub.add_argument("--away", action="append", help="Filipino: a seat that is not playing")
        if "liable" in shared:
            sub.add_argument("--liable", help="Hong Kong: the seat that pays for all three")
        return sub

    add = command("serve", "serve", "Start the table.", "data", "rules").add_argument
    add("--no-browser", action="store_true", help="do not open the host's page")
    add("--host", default="0.0.0.0")
    add("--port", type=int, default=8000)
    add("--app", metavar="ADDRESS", help="the phone app's address, to send nights as links")
    add("--camera", metavar="SOURCE", help="a device number, a video file or a stream address")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name to answer to",
    )

    add = command("read", "photos", "Read tiles from photos.", "json", "rules", "data").add_argument
    add("photos", nargs="+", metavar="PHOTO")
    add("--draw", nargs="?", const=Path(), type=Path, metavar="WHERE", help="save outlined photos")
    add("--tile-set", metavar="NAME", help="use a taught tile set")

    add = command("watch", "photos", "Read a camera or a video.", "json", "rules").add_argument
    add("source", metavar="SOURCE")

    of_a_win = ("json", "rules", "hand", "liable")
    add = command("check", "referee", "Is it Mahjong?", *of_a_win).add_argument
    add("hand", nargs="*", metavar="HAND", help='such as "[123m] 456m 234p 678p 45s 99s +6s"')
    add("--batch", action="store_true", help="answer JSON requests from standard input")
    add("--tick", action="append", dest="ambitions", help="an ambition, in place of a hand")
    add("--faan", help="Hong Kong: the whole faan, in place of a hand")
    add("--winner", help="the winner's seat, 0 to 3")
    add("--bunot", action="store_true", help="the winning tile was self-drawn")
    add("--todas", dest="discarder", metavar="SEAT", help="the same as --discarder")
    add("--flowers", help="the size of the winner's garden")
    add("--flag", action="append", dest="flags", help="such as doubles or bisaklat")
    add("--bonus", action="append", dest="bonuses", help="a house bonus")

    add = command("tie", "referee", "Rule on a tied Mahjong.", *of_a_win).add_argument
    add("claims", nargs="+", metavar="SEAT=HAND", help="or =plain, =tick:ID,ID or =faan:5")
    add("--tile", help="the contested discard, needed if a claim shows tiles")
    add("--flag", action="append", dest="flags", help="such as doubles")

    add = command("claim", "referee", "Who gets a discard?", "json", "rules", "hand").add_argument
    add("calls", nargs="*", metavar="SEAT=CALL", help="chow, pong, kong or mahjong")
    add("--tile", help="the discard")

    add = command("rules", "referee", "Print house rules as a file to edit.", "rules").add_argument
    add("--output", type=Path, metavar="FILE", help="write it there, as UTF-8")

    command("replay", "referee", "Audit a night file.", "json").add_argument("night", type=Path)

    add = command("link", "link", "Print a night file as a link to the phone app.").add_argument
    add("night", type=Path)
    add("--app", required=True, metavar="ADDRESS", help="the phone app's address")
    add("--by", default="", metavar="NAME", help="who sends it")
    add("--language", default="en", choices=LANGUAGES)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # names and ₱ must survive a Windows pipe
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return int(getattr(import_module(f"companion.cli.{args.module}"), args.command)(args))
    except CompanionError as error:
        print(error, file=sys.stderr)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        return 130
