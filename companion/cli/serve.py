"""The command that starts the table."""

from argparse import Namespace

from companion.cli.inputs import data_folder, rules_named
from companion.laptop.startup.serve import Options
from companion.laptop.startup.serve import serve as run_server
from companion.service.sharing.link_format import app_address


def serve(args: Namespace) -> int:
    run_server(
        Options(
            data=data_folder(args.data),
            host=args.host,
            port=args.port,
            allowed_hosts=args.allow_host,
            camera=args.camera,
            default_rules=rules_named(args.rules) if args.rules else None,
            open_browser=not args.no_browser,
            app_address="" if args.app is None else app_address(args.app),
        )
    )
    return 0
