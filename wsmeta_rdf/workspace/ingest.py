"""Bringing the store in line with a set of files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.lift.formats import WSDL, imports_wsdl
from wsmeta_rdf.model.documents import is_url
from wsmeta_rdf.store.kept import KEPT
from wsmeta_rdf.store.sources import Lifting, Source, read_sources
from wsmeta_rdf.version import __version__
from wsmeta_rdf.workspace.lifting import Job, Outcome, lift_source
from wsmeta_rdf.workspace.naming import Namer, file_hash
from wsmeta_rdf.workspace.parallel import in_processes
from wsmeta_rdf.workspace.reports import Ingested, Note
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.source_changes import SourceChanges
from wsmeta_rdf.workspace.walk import Found, Walk

Progress = Callable[[int, int], None]  # Files done, of how many.

_HEAD_BYTES = 1 << 16
_PARALLEL_FROM_BYTES = 3 << 20  # Less than this is lifted before workers would have started.


@dataclass(frozen=True, slots=True)
class _File:
    found: Found
    path: str
    known: Source | None
    job: Job


def ingest(
    session: Session,
    walk: Walk,
    allow: Sequence[str | Path] = (),
    fetch: bool = False,
    progress: Progress | None = None,
) -> Ingested:
    for folder in allow:
        if not Path(folder).is_dir():
            raise UsageError(f"--allow {folder}: no such folder")
    return _Ingest(session, walk, tuple(Path(f).resolve() for f in allow), fetch, progress).run()


class _Ingest:
    def __init__(
        self, session: Session, walk: Walk, allow: tuple[Path, ...], fetch: bool, progress: Progress | None
    ) -> None:
        self.session, self.walk, self.allow, self.fetch, self.progress = session, walk, allow, fetch, progress
        self.name = Namer(session, read_sources(session.store))
        self.changes = SourceChanges(session)
        self.paths: dict[str, list[str]] = {"added": [], "updated": [], "unchanged": []}
        self.warnings: list[Note] = []
        self.hashes: dict[str, str | None] = {}
        self.drawn_in: set[str] = set()  # Where the files are that the sources of this ingest have used.
        self.not_sources: list[tuple[_File, Outcome | None]] = []

    def run(self) -> Ingested:
        seen, batch = set(self.walk.files), list(self.walk.files.values())
        while batch:
            # Imported ontologies are sources of their own.
            imports = [found for file, outcome in self.outcomes(batch) for found in self.take(file, outcome)]
            batch = list({found.location: found for found in imports if found.location not in seen}.values())
            seen.update(found.location for found in batch)
        unused = [
            (file, outcome) for file, outcome in self.not_sources if file.found.location not in self.drawn_in
        ]
        failures = [
            Note(file.path, outcome.failure) for file, outcome in unused if outcome and outcome.failure
        ]
        self.changes.finish()
        for source in self.name.gone.values():
            self.warnings.append(Note(source.path, "its file is gone; `wsmeta remove` takes the source out"))
        return Ingested(
            **{what: tuple(sorted(paths)) for what, paths in self.paths.items()},
            drawn_in=len(self.not_sources) - len(unused),
            passed_over=self.walk.passed_over + len(unused) - len(failures),
            failures=(*self.walk.failures, *failures),
            warnings=tuple(self.warnings),
        )

    def outcomes(self, batch: list[Found]) -> Iterator[tuple[_File, Outcome | None]]:
        """Lift the files that changed; the others have no outcome. A WSDL comes before those that it imports."""
        self.name.follow_moves(batch)
        files = [self.plan(found) for found in batch]
        importers = {file.path for file in files if _head_imports_wsdl(file.found.location)}
        files.sort(key=lambda file: file.path not in importers)
        unchanged = {file.path for file in files if self.is_unchanged(file)}
        lifted = self.lift([file.job for file in files if file.path not in unchanged])
        results = ((file, None if file.path in unchanged else next(lifted)) for file in files)
        yield from sorted(islice(results, len(importers)), key=_precedence, reverse=True)
        yield from results
        next(lifted, None)  # Lets the workers go.

    def plan(self, found: Found) -> _File:
        path, iri, known = self.name(found)
        folders = (*filter(None, [found.folder]), *self.allow)
        job = Job(
            found.location, iri, folders, self.fetch, found.named or bool(known), self.session.store.files
        )
        return _File(found, path, known, job)

    def is_unchanged(self, file: _File) -> bool:
        if not file.known or self.fetch:
            return False
        then = file.known.lifting
        folders = [Path(self.session.absolute(folder)) for folder in then.folders]
        return (
            (then.version, then.location) == (__version__, self.session.relative(file.found.location))
            and all(any(now.is_relative_to(folder) for folder in folders) for now in file.job.folders)
            and file.known.content == KEPT + str(self.hash(then.location))
            and all(self.hash(location) == digest for location, digest in then.probes.items())
        )

    def hash(self, location: str) -> str | None:
        if location not in self.hashes:
            self.hashes[location] = file_hash(self.session.absolute(location))
        return self.hashes[location]

    def lift(self, jobs: list[Job]) -> Iterator[Outcome]:
        size = sum(Path(job.location).stat().st_size for job in jobs if Path(job.location).is_file())
        outcomes = in_processes(lift_source, jobs) if size > _PARALLEL_FROM_BYTES else map(lift_source, jobs)
        for done, outcome in enumerate(outcomes, 1):
            if self.progress:
                self.progress(done, len(jobs))
            yield outcome

    def take(self, file: _File, outcome: Outcome | None) -> list[Found]:
        """Record what became of a file, and return the ontologies that it imports."""
        source = self.source(file, outcome) if outcome else file.known
        if outcome and outcome.failure:
            if outcome.unknown and not file.known:
                self.not_sources.append((file, outcome))
            else:
                kept = "; the version that was ingested before stays" if file.known else ""
                self.walk.failures.append(Note(file.path, outcome.failure + kept))
            return []
        # A WSDL's importer has its services and operations.
        if (
            not source
            or not source.format
            or (source.format == WSDL.name and file.found.location in self.drawn_in)
        ):
            self.not_sources.append((file, outcome))
            if file.known:
                self.changes.remove(file.known)
            return []
        self.paths[
            "added" if not file.known else "unchanged" if _same(file.known, source) else "updated"
        ].append(file.path)
        if outcome:
            self.changes.put(source, outcome, file.known)
            self.warnings += [Note(file.path, warning) for warning in outcome.warnings]
        self.drawn_in.update(map(self.session.absolute, source.lifting.drawn_in))
        imports = map(self.session.absolute, source.lifting.imports)
        return [Found(at, file.found.folder, named=False) for at in imports if self.fetch or not is_url(at)]

    def source(self, file: _File, outcome: Outcome) -> Source:
        relative = self.session.relative
        lifting = Lifting(
            location=relative(file.found.location),
            version=__version__,
            folders=[relative(folder) for folder in file.job.folders],
            probes={relative(location): digest for location, digest in outcome.probes.items()},
            drawn_in={relative(location): file for location, file in outcome.imported.items()},
            imports=[relative(location) for location in outcome.imports],
            digest=outcome.digest,
            counts=outcome.counts,
        )
        return Source(file.job.iri, file.path, outcome.format, outcome.content, lifting)


def _same(old: Source, new: Source) -> bool:
    return (old.path, old.content, old.lifting.digest) == (new.path, new.content, new.lifting.digest)


def _head_imports_wsdl(location: str) -> bool:
    try:
        if not Path(location).is_file():
            return False
        with Path(location).open("rb") as file:
            return imports_wsdl(file.read(_HEAD_BYTES))
    except OSError:
        return False  # Lifting it will say why.


def _precedence(result: tuple[_File, Outcome | None]) -> tuple[int, bool]:
    """An importer draws in more files than what it imports. In a cycle, the file with the service wins."""
    file, outcome = result
    drawn_in = outcome.imported if outcome else file.known.lifting.drawn_in if file.known else {}
    return len(drawn_in), outcome.has_service if outcome else True
