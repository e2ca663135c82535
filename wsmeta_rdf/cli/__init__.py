"""The command line: parse, call a `KnowledgeBase` method, print."""

import logging
import os
import sys

from wsmeta_rdf.cli import aligning, annotating, knowledge, learning, reasoning, reviewing  # noqa: F401  Each adds its commands.
from wsmeta_rdf.cli.app import FAILED, USAGE, app
from wsmeta_rdf.cli.printing import ToStderr, say
from wsmeta_rdf.errors import UsageError, WsmetaError

app.registered_commands.sort(key=lambda command: getattr(command.callback, "__name__", "") != "annotate")
logging.getLogger("wsmeta").addHandler(ToStderr())


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="wsmeta")
    except WsmetaError as error:
        say(f"error: {error}")
        sys.exit(USAGE if isinstance(error, UsageError) else FAILED)
    except OSError as error:
        say(f"error: {os.fsdecode(error.filename) + ': ' if error.filename else ''}{error.strerror or error}")
        sys.exit(FAILED)
