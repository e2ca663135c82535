"""Bringing the store in line with a set of files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wsmeta_rdf.errors import UsageError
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

_PARALLEL_FROM_BYTES = 3 << 20  # Less than this is lifted before workers would have started.


@dataclass(frozen=True, slots=True)
class _File:
    found: Found
    path: str
    known: Source | None
    job: Job


def ingest(
    session: Session, walk: Walk, allow: Sequence[str | Path], fetch: bool, progress: Progress | None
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
        known = read_sources(session.store)
        self.name = Namer(session, known)
        self.changes = SourceChanges(session)
        self.current = {source.iri: source for source in known}
        self.paths: dict[str, list[str]] = {"added": [], "updated": [], "unchanged": []}
        self.warnings: list[Note] = []
        self.hashes: dict[str, str | None] = {}

    def run(self) -> Ingested:
        # Whether these are sources, or failures, depends on what the others import.
        undecided: list[tuple[_File, Outcome | None]] = []
        for file, outcome in self.outcomes():
            whole = not (outcome.fragment or outcome.failure) if outcome else not _is_fragment(file.known)
            if whole:
                self.take(file, outcome)
            else:
                undecided.append((file, outcome))
        self.decide(undecided)
        self.changes.finish()
        for at, source in self.name.gone.items():
            if any(Path(at).is_relative_to(folder) for folder in self.walk.folders):
                self.warnings.append(
                    Note(source.path, "its file is gone; `wsmeta remove` takes the source out")
                )
        return Ingested(
            **{what: tuple(sorted(paths)) for what, paths in self.paths.items()},
            passed_over=self.walk.passed_over,
            failures=tuple(self.walk.failures),
            warnings=tuple(self.warnings),
        )

    def outcomes(self) -> Iterator[tuple[_File, Outcome | None]]:
        """Lift the files, then the ontologies that they import. An unchanged file has no outcome."""
        seen, batch = set(self.walk.files), list(self.walk.files.values())
        while batch:
            files = [self.plan(found) for found in batch]
            unchanged = {file.path for file in files if self.is_unchanged(file)}
            lifted = self.lift([file.job for file in files if file.path not in unchanged])
            batch = []
            for file in files:
                outcome = None if file.path in unchanged else next(lifted)
                yield file, outcome
                stored = file.known.lifting.imports if file.known else []
                for location in outcome.imports if outcome else map(self.session.absolute, stored):
                    if location not in seen and (self.fetch or not is_url(location)):
                        seen.add(location)
                        batch.append(Found(location, file.found.folder, named=False))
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

    def decide(self, undecided: list[tuple[_File, Outcome | None]]) -> None:
        waiting = {file.job.iri for file, _ in undecided}
        imported = {at for s in self.current.values() if s.iri not in waiting for at in _drawn_in(s)}

        def reach(entry: tuple[_File, Outcome | None]) -> int:
            file, outcome = entry
            return len(outcome.imported if outcome else _drawn_in(file.known))

        for file, outcome in sorted(undecided, key=reach, reverse=True):  # Importers before what they import.
            is_imported = self.session.relative(file.found.location) in imported
            if outcome and outcome.failure:
                if is_imported and outcome.unknown and not file.known:
                    self.walk.passed_over += 1
                else:
                    kept = "; the version that was ingested before stays" if file.known else ""
                    self.walk.failures.append(Note(file.path, outcome.failure + kept))
            elif is_imported:
                self.walk.passed_over += 1
                if file.known:
                    self.changes.remove(file.known)
            else:
                self.take(file, outcome)
                imported |= _drawn_in(self.current[file.job.iri])

    def take(self, file: _File, outcome: Outcome | None) -> None:
        if outcome is None:
            self.paths["unchanged"].append(file.path)
        elif not outcome.format:
            self.walk.passed_over += 1
        else:
            source = self.current[file.job.iri] = self.source(file, outcome)
            self.changes.put(source, outcome, file.known)
            self.paths["updated" if file.known else "added"].append(file.path)
            self.warnings += [Note(file.path, warning) for warning in outcome.warnings]

    def source(self, file: _File, outcome: Outcome) -> Source:
        relative = self.session.relative
        lifting = Lifting(
            location=relative(file.found.location),
            version=__version__,
            folders=[relative(folder) for folder in file.job.folders],
            probes={relative(location): digest for location, digest in outcome.probes.items()},
            drawn_in={relative(location): file for location, file in outcome.imported.items()},
            imports=[relative(location) for location in outcome.imports],
            fragment=outcome.fragment,
            digest=outcome.digest,
            counts=outcome.counts,
        )
        return Source(file.job.iri, file.path, outcome.format, outcome.content, lifting)


def _is_fragment(source: Source | None) -> bool:
    return bool(source and source.lifting.fragment)


def _drawn_in(source: Source | None) -> set[str]:
    return set(source.lifting.drawn_in) if source else set()
