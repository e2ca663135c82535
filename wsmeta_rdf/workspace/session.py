"""An open knowledge base, as the jobs of this package see it."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import StoreError, UsageError
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.documents import is_url
from wsmeta_rdf.model.iris import DEFAULT_BASE
from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.model.namespaces import WSMETA
from wsmeta_rdf.model.terms import literal
from wsmeta_rdf.store import graphs
from wsmeta_rdf.store.directory import FORMAT_VERSION, Directory
from wsmeta_rdf.store.inferred import drop_closure
from wsmeta_rdf.store.items import read_catalogues
from wsmeta_rdf.store.sources import Source, read_sources
from wsmeta_rdf.store.store import Store

_BASE = WSMETA + "base"
READ_FROM = WSMETA + "readFrom"


@dataclass(frozen=True, slots=True)
class Session:
    store: Store
    base: str
    home: Path  # The knowledge base's parent folder.

    def relative(self, location: str | Path) -> str:
        """Write an absolute path, or a URL, as it is stored."""
        return str(location) if is_url(location) else Path(os.path.relpath(location, self.home)).as_posix()

    def absolute(self, location: str) -> str:
        return location if is_url(location) else os.path.normpath(self.home / location)

    def input_files(self) -> list[str]:
        """Return where the sources, the files that they drew in, and the vocabularies were read from."""
        liftings = [source.lifting for source in read_sources(self.store)]
        places = [at for lifting in liftings for at in (lifting.location, *lifting.drawn_in)]
        for level in Level:
            places += json.loads(self.store.meta(graphs.vocabulary(level), READ_FROM) or "[]")
        return list(map(self.absolute, places))

    def catalogues(self, sources: Iterable[Source]) -> dict[str, Catalogue]:
        """Return the services and forms of each source that has any, by the source's path."""
        paths = {source.iri: source.path for source in sources if source.has_items}
        return {paths[name]: found for name, found in read_catalogues(self.store, list(paths)).items()}


def reading(path: Path) -> Session:
    store = Directory(path).read()
    return Session(store, store.meta(graphs.META, _BASE) or DEFAULT_BASE, path.resolve().parent)


@contextmanager
def writing(path: Path, base: str | None) -> Iterator[Session]:
    """Yield a session whose changes land whole, or not at all."""
    base = base and _checked_base(base)
    try:
        with Directory(path).write() as store:
            held = store.meta(graphs.META, _BASE)
            if held is None:
                store.set_meta(graphs.META, _BASE, literal(held := base or DEFAULT_BASE))
                store.set_meta(graphs.META, WSMETA + "formatVersion", literal(FORMAT_VERSION))
            if base and base != held:
                raise UsageError(f"{path} was created with the base {held}; use a new --kb for another base")
            yield Session(store, held, path.resolve().parent)
            if any(map(graphs.is_premise, store.changed)):
                drop_closure(store)
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written ({error.strerror or error}); nothing was changed"
        ) from error


def _checked_base(base: str) -> str:
    from pyoxigraph import NamedNode

    base = base if re.search(r"[/#:]$", base) else base + "/"
    try:
        NamedNode(base + "source/x")
    except ValueError as error:
        raise UsageError(
            f"--base must be an absolute IRI, such as https://example.org/id/ ({error})"
        ) from None
    return base
