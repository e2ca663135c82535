"""Finds the documents that a document refers to, inside the folders that the user gave."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.lift import limits, xml_catalog
from wsmeta_rdf.model.documents import Document

if TYPE_CHECKING:
    from wsmeta_rdf.lift.fetch import Fetcher

_WEB = re.compile(r"https?://", re.IGNORECASE)
# RFC 3986, appendix B, which unlike `urlsplit` takes any text. One letter and a colon is a Windows drive.
_URL = re.compile(
    r"(?:(?P<scheme>[A-Za-z][\w+.-]+):)?(?://(?P<host>[^/?#]*))?(?P<path>[^?#]*)\??(?P<query>[^#]*)"
)
_ABSOLUTE = re.compile(r"file:|[/\\]|[a-z]:[/\\]", re.IGNORECASE)
_SAVED_AS = (".xsd", ".wsdl", ".xml", ".owl", ".rdf", ".ttl")
_MIRRORED_STEPS = 8  # How much of an address a local copy may repeat as folders.


def read_document(path: Path) -> Document:
    """Read a file, unless it is past the size limit."""
    try:
        if not path.is_file():
            raise InputError("it is not a regular file; check the path")
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise LimitError(f"it is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MB; split it")
        return Document(os.path.normpath(path.absolute()), path.read_bytes())
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror}); check its permissions") from None


class Resolver:
    """Every read of a lifter goes through here, so that it is confined and remembered. One serves one source.

    `probes` maps each path that was tried to its hash, or to None if it was absent. While they all give the
    same answer, lifting again with the same folders and no fetching would give the same result.
    `documents` holds what was handed to the lifter, by location.
    """

    def __init__(self, folders: Sequence[Path] = (), fetch: bool = False) -> None:
        self.folders = [folder.resolve() for folder in folders]
        self.fetch = fetch
        self.probes: dict[str, str | None] = {}
        self.documents: dict[str, Document] = {}
        self.warnings: list[str] = []
        # As text, because `Path.is_relative_to` takes longer than all the system calls.
        self._prefixes = tuple(os.path.normcase(folder).rstrip(os.sep) + os.sep for folder in self.folders)
        self._files: dict[str, Document | None] = {}
        self._downloads: dict[str, Document | None] = {}
        self._catalogs: dict[Path, xml_catalog.XmlCatalog | None] = {}
        self._listings: dict[Path, dict[str, Path]] = {}
        self._warned: set[str] = set()
        self._fetcher: Fetcher | None = None

    def read(self, path: Path) -> Document | None:
        """Return a file of the allowed folders, or None; its absence gives no warning."""
        return self._keep(self._load(path))

    def open(
        self, reference: str, base: Document, is_it: Callable[[Document], bool] | None = None
    ) -> Document | None:
        """Return the document that `base` refers to, or warn and return None.

        A local file that only has the name of a remote one is taken if `is_it` confirms it,
        for example by its target namespace.
        """
        reference = reference.strip()
        if not reference.partition("#")[0]:
            return base
        if _WEB.match(base.location):  # What came from the web never names a local file.
            with suppress(ValueError):
                reference = urljoin(base.location, reference)
            return self._keep(self._download(reference))
        folder = Path(base.location).parent
        for path in self._stated(reference, folder):
            if found := self._load(path) or self._load(self._in_any_case(path)):
                return self._keep(found)
            if not self._allows(path) and _is_file(path):
                self._warn(reference, "is outside the given folder and was not read; pass --allow FOLDER")
                return None
        for path in self._namesakes(reference, folder) if is_it else ():
            if (found := self._load(path)) and found.location != base.location and is_it and is_it(found):
                return self._keep(found)
        if _WEB.match(reference):
            return self._keep(self._download(reference))
        self._warn(reference, "is not in the folder and was not loaded; put a copy there")
        return None

    def _keep(self, document: Document | None) -> Document | None:
        if document:
            self.documents[document.location] = document
            if len(self.documents) > limits.MAX_DOCUMENTS:
                raise LimitError(f"it draws in more than {limits.MAX_DOCUMENTS:,} files; split it")
        return document

    def _warn(self, reference: str, problem: str) -> None:
        reference = reference.partition("#")[0]
        if reference not in self._warned:
            self._warned.add(reference)
            self.warnings.append(f"{shown(reference)} {problem}")

    def _allows(self, path: Path) -> bool:
        try:
            real = os.path.realpath(path) + os.sep
        except ValueError:  # A NUL, or a character that file names cannot hold.
            return False
        return path.is_absolute() and os.path.normcase(real).startswith(self._prefixes)

    def _load(self, path: Path) -> Document | None:
        location = os.path.normpath(path)
        if location not in self._files:
            self._files[location] = None
            try:
                os.lstat(location)
            except (FileNotFoundError, NotADirectoryError):
                if location.startswith(self._prefixes) or self._allows(Path(location)):
                    self.probes[location] = None
            except (OSError, ValueError):  # No file can have that name.
                pass
            else:
                self._files[location] = self._read_if_allowed(Path(location))
        return self._files[location]

    def _read_if_allowed(self, path: Path) -> Document | None:
        if not self._allows(path):
            return None
        self.probes[str(path)] = None
        try:
            found = read_document(path)
        except InputError as error:
            if _is_file(path):
                self._warn(path.name, f"was not loaded: {error}")
            return None
        self.probes[str(path)] = hashlib.sha256(found.data).hexdigest()
        return found

    def _in_any_case(self, path: Path) -> Path:
        """Files that were written on Windows name each other in any case."""
        if path.parent not in self._listings:
            self._listings[path.parent] = {}
            with suppress(OSError):
                if self._allows(path.parent):
                    self._listings[path.parent] = {p.name.lower(): p for p in sorted(path.parent.iterdir())}
        return self._listings[path.parent].get(path.name.lower(), path)

    def _download(self, url: str) -> Document | None:
        url = url.partition("#")[0]
        if not self.fetch:
            self._warn(url, "is not in the folder and was not loaded; put a copy there, or pass --fetch")
        elif url not in self._downloads:
            from wsmeta_rdf.lift.fetch import Fetcher  # urllib and ssl take a while to import.

            self._fetcher = self._fetcher or Fetcher()
            self._downloads[url] = None
            try:
                self._downloads[url] = self._fetcher.get(url)
            except InputError as error:
                self._warn(url, f"was not loaded: {error}")
        return self._downloads.get(url)

    def _stated(self, reference: str, folder: Path) -> Iterator[Path]:
        """Yield where the reference says that the file is, then where the catalogues say so."""
        yield from _paths(reference, folder)
        pending = [
            above / name
            for above in (folder, *folder.parents, *self.folders)
            if self._allows(above)
            for name in xml_catalog.NAMES
        ]
        seen = set()
        for path in pending:
            if path not in seen and (catalog := self._catalog(path)):
                seen.add(path)
                for copy in catalog.copies(reference.partition("#")[0]):
                    yield from _paths(copy, folder)
                pending += [found for url in catalog.next.values() for found in _paths(url, folder)]

    def _catalog(self, path: Path) -> xml_catalog.XmlCatalog | None:
        if path not in self._catalogs:
            self._catalogs[path] = None
            if found := self._load(path):
                try:
                    self._catalogs[path] = xml_catalog.read_catalog(found)
                except InputError as error:
                    self._warn(path.name, f"was not used: {error}")
                self._keep(found if self._catalogs[path] else None)
        return self._catalogs[path]

    def _namesakes(self, reference: str, folder: Path) -> Iterator[Path]:
        """Yield the names under which people, browsers and wget save an address, the most exact first."""
        url = _split(reference)
        steps = [
            step for step in (url["host"], *unquote(url["path"]).split("/")) if step not in ("", ".", "..")
        ]
        *above, name = steps[-_MIRRORED_STEPS:] or [""]
        names = [name]
        if query := unquote(url["query"]):
            whole = f"{name}?{query}"
            names = [whole, re.sub(r"[?=&]", "_", whole), re.split(r"[=/]", query)[-1], name]
        for start in range(len(above) + 1):
            for root in dict.fromkeys((folder, *self.folders)):
                place = root.joinpath(*above[start:])
                for stem in filter(None, names):
                    yield place / stem
                    if start == len(above) and not stem.endswith(_SAVED_AS):
                        yield from (place / (stem + suffix) for suffix in _SAVED_AS)


def shown(reference: str) -> str:
    """Return a reference for a message, which never holds an absolute path.

    >>> shown("../a.xsd"), shown("file:///home/me/a.xsd")
    ('../a.xsd', '.../a.xsd')
    """
    return ".../" + re.split(r"[/\\]", reference)[-1] if _ABSOLUTE.match(reference) else reference


def _split(reference: str) -> dict[str, str]:
    found = _URL.match(reference.replace("\\", "/"))
    return found.groupdict("") if found else {}


def _paths(reference: str, folder: Path) -> Iterator[Path]:
    """Yield what a relative or file: reference names: as a URL, then as the plain path that people type."""
    url = _split(reference)
    if url["scheme"].lower() in ("", "file") and url["host"] in ("", "localhost"):
        whole = url["path"] + ("?" + url["query"] if url["query"] else "")
        for name in dict.fromkeys((unquote(whole), whole)):
            yield Path(os.path.normpath(folder / re.sub(r"^/(?=[A-Za-z]:/)", "", name)))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A name that is too long, or a folder that we may not enter.
        return False
