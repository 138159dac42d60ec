"""The command that starts the table."""

from argparse import Namespace

from companion.cli.inputs import data_folder
from companion.server.serve import serve as run_server


def serve(args: Namespace) -> int:
    run_server(args.host, args.port, data_folder(args.data), args.camera, args.allow_host)
    return 0
