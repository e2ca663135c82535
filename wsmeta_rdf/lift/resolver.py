"""Finds the documents that a document refers to, inside the folders that the user gave."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from wsmeta_rdf.model.documents import Document


class Resolver:
    """Every read of a lifter goes through here, so that it is confined and remembered.

    `probes` maps each path that was tried to its hash, or to None if it was absent. While they all
    give the same answer, lifting again would give the same result.
    """

    def __init__(self, folders: Sequence[Path] = (), fetch: bool = False) -> None:
        self.folders = [folder.resolve() for folder in folders]
        self.fetch = fetch
        self.probes: dict[str, str | None] = {}
        self.documents: dict[str, Document] = {}
        self.warnings: list[str] = []

    def read(self, path: Path) -> Document | None:
        """Return a file of the allowed folders, or None, without a warning."""
        location = os.path.normpath(path)
        if location not in self.probes and self._allows(path):
            self.probes[location] = None
            if path.is_file():
                self.documents[location] = Document(location, path.read_bytes())
                self.probes[location] = hashlib.sha256(self.documents[location].data).hexdigest()
        return self.documents.get(location)

    def open(
        self, reference: str, base: Document, is_it: Callable[[Document], bool] | None = None
    ) -> Document | None:
        """Return the document that `base` refers to, or warn and return None.

        A local file that only has the name of a remote one is taken if `is_it` confirms it,
        for example by its target namespace.
        """
        parts = urlsplit(reference)
        if not parts.scheme and (found := self.read(Path(base.location).parent / unquote(parts.path))):
            return found
        for path in self._namesakes(unquote(parts.path), base) if is_it else ():
            if (found := self.read(path)) and is_it and is_it(found):
                return found
        self.warnings.append(f"{reference} is not in the folder and was not loaded")
        return None

    def _namesakes(self, path: str, base: Document) -> Iterator[Path]:
        steps = [step for step in path.split("/") if step]
        for start in range(len(steps)):
            for folder in (Path(base.location).parent, *self.folders):
                yield folder.joinpath(*steps[start:])

    def _allows(self, path: Path) -> bool:
        return any(path.resolve().is_relative_to(folder) for folder in self.folders)
