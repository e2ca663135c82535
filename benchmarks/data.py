"""The public data sets, unpacked on first use. They are not part of the project."""

import os
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

ARCHIVES = Path(os.environ.get("WSMETA_DATA", Path(__file__).parents[2] / "shared" / "data"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "wsmeta-data"


def dataset(name: str) -> Path:
    """Return the folder of a set such as `tel8`."""
    archive = next(ARCHIVES.glob(f"*/{name}.tar.xz"), None)
    if archive is None:
        raise FileNotFoundError(f"no {name}.tar.xz under {ARCHIVES}; set WSMETA_DATA to the data folder")
    if not (CACHE / name).is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch, tarfile.open(archive) as tar:
            tar.extractall(scratch, filter="data")
            with suppress(OSError):  # Another process was quicker.
                Path(scratch, name).rename(CACHE / name)
    return CACHE / name
