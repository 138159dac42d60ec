"""Sets everything up and starts the companion. Arguments go to `companion serve`."""

import os
import subprocess
import sys

from bootstrap import PYTHON, build_page, set_up

if __name__ == "__main__":
    set_up()
    build_page()
    command = [str(PYTHON), "-m", "companion", "serve", *sys.argv[1:]]
    if os.name == "nt":  # Windows cannot replace a process
        try:
            sys.exit(subprocess.call(command))
        except KeyboardInterrupt:  # the companion got the same Ctrl+C
            sys.exit(130)
    os.execv(PYTHON, command)
