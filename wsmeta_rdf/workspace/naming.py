"""Which source a file is: a known one, a known one that has moved, or a new one that needs an id."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.documents import is_url
from wsmeta_rdf.model.iris import source_iri
from wsmeta_rdf.store.kept import KEPT
from wsmeta_rdf.store.sources import Source
from wsmeta_rdf.workspace.hints import did_you_mean
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.walk import Found


def file_hash(location: str) -> str | None:
    try:
        if Path(location).is_file():
            with Path(location).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return None


class Namer:
    def __init__(self, session: Session, sources: Sequence[Source]) -> None:
        self._session = session
        self._at = {session.absolute(source.lifting.location): source for source in sources}
        self._iris = {source.iri for source in sources}
        self.gone = {
            at: source for at, source in self._at.items() if not is_url(at) and not Path(at).exists()
        }
        self._moved: dict[str, Source] = {}
        self._paths = {source.path for source in sources}

    def __call__(self, found: Found) -> tuple[str, str, Source | None]:
        """Return a file's path, its source's IRI, and that source as it is stored, if it is."""
        if known := self._at.get(found.location):
            return known.path, known.iri, known
        moved = self._moved.get(found.location)
        if moved:
            self._paths.discard(moved.path)
        path = next(path for path in self._paths_for(found) if path not in self._paths)
        self._paths.add(path)
        if moved:
            return path, moved.iri, moved
        # A source that has moved keeps its IRI, so a new file at its old path needs another.
        first = source_iri(self._session.base, path)
        iri = next(iri for n in count(1) if (iri := first if n == 1 else f"{first}~{n}") not in self._iris)
        self._iris.add(iri)
        return path, iri, None

    def follow_moves(self, files: Sequence[Found]) -> None:
        """Know a moved file by its hash. One that was also edited is known if its neighbours moved with it."""
        new = [file.location for file in files if file.location not in self._at] if self.gone else []
        by_content = defaultdict(list)
        for at, source in self.gone.items():
            by_content[source.content].append(at)
        folders = {}  # new -> old
        for location in new:
            if copies := by_content[KEPT + str(file_hash(location))]:
                copies.sort(key=lambda at: Path(at).name == Path(location).name)
                folders[Path(location).parent] = Path(copies[-1]).parent
                self._moved[location] = self.gone.pop(copies.pop())
        for path in map(Path, new):
            old = str(folders.get(path.parent, path.parent) / path.name)
            if str(path) not in self._moved and old in self.gone:
                self._moved[str(path)] = self.gone.pop(old)

    def _paths_for(self, found: Found) -> Iterator[str]:
        path = Path(found.location)
        if is_url(found.location):  # Without its query, which can hold a key.
            url = urlsplit(found.location)
            name = (url.netloc.rpartition("@")[2] + url.path).rstrip("/")
        elif path.is_relative_to(self._session.home):
            name = path.relative_to(self._session.home).as_posix()
        else:
            folder = found.folder if found.folder and path.is_relative_to(found.folder) else path.parent
            yield path.relative_to(folder).as_posix()
            name = path.relative_to(folder.parent).as_posix()
        yield name
        yield from (str(PurePosixPath(name).with_stem(f"{PurePosixPath(name).stem}-{n}")) for n in count(2))


def select_sources(session: Session, sources: Sequence[Source], names: Sequence[str | Path]) -> list[Source]:
    """Return the sources that a user means: by path as listed, by IRI, or by a file or folder on disk."""
    chosen: dict[str, Source] = {}
    for name in names:
        text, place = str(name), Path(name).resolve()
        matches = (
            [source for source in sources if text in (source.path, source.iri, source.lifting.location)]
            or [
                s
                for s in sources
                if text and Path(session.absolute(s.lifting.location)).is_relative_to(place)
            ]
            or [source for source in sources if source.path.startswith(text.rstrip("/") + "/")]
        )
        if not matches:
            raise UsageError(f"{name} is not a source{did_you_mean(text, [s.path for s in sources])}")
        chosen |= {source.iri: source for source in matches}
    return list(chosen.values())
