"""The files that commands write."""

from collections.abc import Iterable
from pathlib import Path

from wsmeta_rdf.errors import UsageError, WsmetaError
from wsmeta_rdf.files import write_whole


def check_output(path: Path, inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse, before any work is done, a place that cannot be written or that holds an input."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise UsageError(f"{path} is not a file; give -o a file name")
    if not target.parent.is_dir():
        raise UsageError(f"{path.parent}: no such folder")
    if target.exists() and any(given and Path(given).resolve() == target for given in inputs):
        raise UsageError(f"{path} is one of the inputs; give -o another name")


def write_output(path: Path, data: bytes) -> None:
    try:
        write_whole(path.resolve(), data)
    except OSError as error:
        raise WsmetaError(f"{path} cannot be written ({error.strerror})") from None
