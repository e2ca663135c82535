"""From the paths that a user gives to the files that might be sources."""

import mimetypes
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.documents import is_url
from wsmeta_rdf.store.layout import is_knowledge_base
from wsmeta_rdf.workspace.reports import Note

_TOOL_FOLDERS = frozenset({"node_modules", "__pycache__", "__MACOSX", "site-packages"})
_MEDIA = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip", "application/x-tar")


@dataclass(frozen=True, slots=True)
class Found:
    location: str  # An absolute path, or a URL.
    folder: Path | None  # The folder that it was given in, which it may refer to.
    named: bool  # Given by itself, so expected to be a source.


class Walk:
    def __init__(self, paths: Iterable[str | Path], fetch: bool) -> None:
        self.files: dict[str, Found] = {}
        self.folders: list[Path] = []
        self.passed_over = 0
        self.failures: list[Note] = []
        for given in paths:
            for found in self._expand(given, fetch):
                self.files.setdefault(found.location, found)

    def _expand(self, given: str | Path, fetch: bool) -> Iterator[Found]:
        path = Path(given)
        if is_url(given):
            if not fetch:
                raise UsageError(f"{given} is an address; pass --fetch to download it")
            yield Found(str(given), None, named=True)
        elif path.is_dir():
            self.folders.append(path.resolve())
            yield from self._below(path.resolve())
        elif path.exists():
            yield Found(str(path.resolve()), path.resolve().parent, named=True)
        else:
            raise UsageError(f"{given}: no such file or folder")

    def _below(self, root: Path) -> Iterator[Found]:
        def unreadable(error: OSError) -> None:
            self.failures.append(Note(os.path.relpath(error.filename, root.parent), str(error.strerror)))

        for parent, folders, names in os.walk(root, onerror=unreadable):
            entered = sorted(name for name in folders if _worth_entering(Path(parent, name)))
            self.passed_over += len(folders) - len(entered)
            folders[:] = entered
            for name in sorted(names):
                path = Path(parent, name)
                # "~$" starts the lock file of an open spreadsheet, and "~" ends an editor's backup.
                if name.startswith((".", "~$")) or name.endswith("~") or _is_media(name):
                    self.passed_over += 1
                elif path.is_symlink() and path.is_file() and path.resolve().is_relative_to(root):
                    yield Found(str(path.resolve()), root, named=False)  # Once, under its own name.
                else:
                    yield Found(str(path), root, named=False)


def _worth_entering(folder: Path) -> bool:
    hidden = folder.name.startswith(".") or folder.name in _TOOL_FOLDERS
    return not (hidden or folder.is_symlink() or (os.access(folder, os.X_OK) and is_knowledge_base(folder)))


def _is_media(name: str) -> bool:
    return mimetypes.types_map.get(Path(name).suffix.lower(), "").startswith(_MEDIA)
