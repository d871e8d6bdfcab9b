"""The `moot` command. Each command parses its options, calls one function and prints."""

import io
import logging
import os
import sys

from moot.cli.commands import app
from moot.cli.output import Notices, fail
from moot_graph.errors import BadInput, MootError, one_line

__all__ = ["app", "main"]


def main() -> None:
    # Or a Python that we start would import from the working directory, which may be a download.
    os.environ["PYTHONSAFEPATH"] = "1"
    if sys.getfilesystemencoding() == "ascii":
        # Under a C locale, arguments and file names would arrive as surrogates.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", "-m", "moot", *sys.argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    notices = logging.getLogger("moot")
    notices.setLevel(logging.INFO)
    notices.addHandler(Notices())
    # The driver logs each retry, and we report what comes of them.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        app(prog_name="moot")
    except MootError as error:
        fail(str(error), 2 if isinstance(error, BadInput) else 1)
    except OSError as error:
        fail(f"{one_line(error)}. Check the path, its permissions and the free space.", 1)
