"""The public face of wsmeta. Each method imports its job when called, so that none pays for another."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Concept, Level

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    import rdflib

    from wsmeta_rdf.evaluate.alignment import AlignmentScore
    from wsmeta_rdf.evaluate.evaluation import Evaluation
    from wsmeta_rdf.model.matches import Alignment
    from wsmeta_rdf.model.terms import NTriples
    from wsmeta_rdf.reason.findings import Proof
    from wsmeta_rdf.store.user_queries import QueryResult
    from wsmeta_rdf.text.encoder import Encoder
    from wsmeta_rdf.workspace.reasoning import Reasoned
    from wsmeta_rdf.workspace.reports import (
        Annotated,
        Evidence,
        Exported,
        Ingested,
        Item,
        Labelled,
        Learned,
        Question,
        Status,
    )
    from wsmeta_rdf.workspace.session import Session
    from wsmeta_rdf.workspace.validation import Validated

File = str | Path
Files = File | Sequence[File]

_log = logging.getLogger("wsmeta")


class KnowledgeBase:
    """A knowledge base in a folder: `path`, else `$WSMETA_KB`, else `.wsmeta`. The first write creates it.

    There is nothing to close. Each method sees the last complete state, and changes it whole or not at all.
    `base` starts the IRIs of a new knowledge base. `encoder` is a folder with the sentence encoder, or "none";
    by default it is `$WSMETA_ENCODER`, else downloaded once. `progress` is called with the files or folds
    done, and their total.
    Mistakes raise a `wsmeta_rdf.errors.WsmetaError`; warnings that no result carries go to the logger `wsmeta`.
    """

    def __init__(
        self,
        path: File | None = None,
        *,
        base: str | None = None,
        encoder: File | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.path = Path(path or os.environ.get("WSMETA_KB") or ".wsmeta").expanduser().absolute()
        self._base, self._encoder_name, self._progress = base, encoder, progress

    def annotate(
        self,
        paths: Files,
        out: File,
        *,
        vocab: File | None = None,
        domains: File | None = None,
        categories: File | None = None,
        labels: File | Mapping[str, str] | None = None,
        method: str = "default",
        min_confidence: float = MIN_CONFIDENCE,
        allow: Files = (),
        fetch: bool = False,
    ) -> Annotated:
        """Ingest, learn, and write validated OWL-S for these paths alone. `vocab` is for the datatypes."""
        from wsmeta_rdf.workspace.annotating import annotate

        given = {Level.DATATYPE: vocab, Level.DOMAIN: domains, Level.CATEGORY: categories}
        return annotate(
            self._writing,
            self._reading,
            paths=_listed(paths),
            out=Path(out),
            vocabularies={level: Path(file) for level, file in given.items() if file},
            labels=labels,
            method=method,
            min_confidence=_probability(min_confidence),
            allow=_listed(allow),
            fetch=fetch,
            progress=self._progress,
            encoder=self._encoder,
        )

    def ingest(self, paths: Files, *, allow: Files = (), fetch: bool = False) -> Ingested:
        """Lift files and folders. A file that fails is in the result's `failures`, and the others load.

        A document may refer to files in the folder that it was given in and in the folders of `allow`,
        and with `fetch` to the web.
        """
        from wsmeta_rdf.workspace.ingest import ingest
        from wsmeta_rdf.workspace.walk import Walk

        walk = Walk(_listed(paths), fetch)
        with self._writing() as session:
            return ingest(session, walk, _listed(allow), fetch, self._progress)

    def remove(self, sources: Files) -> list[str]:
        """Take sources out, and return their paths. Their labels are kept, and apply again if they come back."""
        from wsmeta_rdf.workspace.source_changes import remove_sources

        with self._writing(existing=True) as session:
            return remove_sources(session, _listed(sources))

    def vocab(
        self, file: File | None = None, level: Level | str = Level.DATATYPE, *, starter: bool = False
    ) -> list[Concept]:
        """Set a level's vocabulary from a file, or to the `starter` taxonomy. Return the concepts in force."""
        from wsmeta_rdf.workspace import vocabularies

        if level not in list(Level):
            raise UsageError(f"the level must be one of {', '.join(Level)}, not {level}")
        if file and starter:
            raise UsageError("give a vocabulary file or ask for the starter taxonomy, not both")
        if not (file or starter):
            return vocabularies.listed(self._reading().store, Level(level))
        with self._writing() as session:
            if file:
                vocabularies.set_vocabulary(session, Path(file), Level(level))
            else:
                vocabularies.use_starter(session.store, Level(level))
            return vocabularies.listed(session.store, Level(level))

    def status(self) -> Status:
        from wsmeta_rdf.workspace.listing import status

        return status(self._reading())

    def sources(self) -> list[dict[str, str]]:
        """List the `path`, `format` and `iri` of each source."""
        from wsmeta_rdf.store.sources import read_sources

        return [
            {"path": s.path, "format": s.format, "iri": s.iri} for s in read_sources(self._reading().store)
        ]

    def items(self, level: str | None = None) -> list[Item]:
        """List the items of one level (service, operation, parameter, form or field), or of all."""
        from wsmeta_rdf.workspace.listing import list_items

        return list(list_items(self._reading(), level))

    def label(self, labels: File | Mapping[str, str]) -> Labelled:
        """Record labels from a table's `iri` and `label` columns, or from a mapping of the one to the other."""
        from wsmeta_rdf.workspace.answers import read_answers
        from wsmeta_rdf.workspace.labels import record_answers

        rows = read_answers(labels)
        with self._writing(existing=True) as session:
            return record_answers(session, rows)

    def learn(self, method: str = "default", *, seed: int = 0, save: File | None = None) -> Learned:
        """Train on the labels there are, or on the vocabulary alone, and predict every other item.

        `save` gets the model, for `predict` in another knowledge base or for a `Classifier`.
        """
        from wsmeta_rdf.store.sources import read_sources
        from wsmeta_rdf.workspace.learning import learn
        from wsmeta_rdf.workspace.output import check_output

        with self._writing(existing=True) as session:
            if save:
                check_output(Path(save), session.input_files())
            catalogues = session.catalogues(read_sources(session.store))
            return learn(session, catalogues, method, seed, self._encoder, Path(save) if save else None)[0]

    def predict(self, model: File | None = None) -> Learned:
        """Apply the stored model to the items that have no prediction, or a saved `model` to all."""
        from wsmeta_rdf.workspace.learning import adopt, predict

        with self._writing(existing=True) as session:
            return adopt(session, Path(model), self._encoder) if model else predict(session, self._encoder)

    def explain(self, item: str) -> list[Evidence]:
        """Return the evidence behind the stored model's best guesses about an item."""
        from wsmeta_rdf.workspace.learning import explain

        return explain(self._reading(), item.strip("<> "), self._encoder)

    def evaluate(
        self,
        method: str = "default",
        *,
        folds: int | None = 5,
        groups: File | None = None,
        out: File | None = None,
        seed: int = 0,
    ) -> tuple[Evaluation, ...]:
        """Cross-validate a method on the labels. `folds=None` leaves out one group at a time.

        A group is a source, unless the table `groups` gives a `source` a `group`. `out` gets an HTML report.
        """
        from wsmeta_rdf.workspace.evaluation import evaluate

        return evaluate(
            self._reading(),
            method=method,
            folds=folds,
            groups=Path(groups) if groups else None,
            out=Path(out) if out else None,
            seed=seed,
            encoder=self._encoder,
            progress=self._progress,
        )

    def review(self, count: int = 50, *, level: str | None = None, out: File | None = None) -> list[Question]:
        """Return the items and mappings most worth labelling next. `out` gets them as a sheet for `label`."""
        from wsmeta_rdf.workspace.output import check_output
        from wsmeta_rdf.workspace.review import questions, write_sheet

        session = self._reading()
        found = questions(session, count, level)
        if out:
            check_output(Path(out), session.input_files())
            write_sheet(session, found, Path(out))
        return found

    def align(
        self,
        source: File,
        target: File,
        out: File | None = None,
        *,
        method: str = "default",
        instances: bool = False,
        subsumption: bool = False,
        background: Files = (),
        classifiers: Sequence[str] = (),
        top: int = 1,
        skos: bool = False,
        save: bool = False,
    ) -> Alignment:
        """Align two ontologies, in memory. The mappings are stored if both are ingested sources, or with `save`.

        `out` ends in `.sssom.tsv`, in `.rdf` for the Alignment format, or in `.ttl` for OWL axioms, or with
        `skos` for SKOS links. `classifiers` and `top` are for the method `omap`.
        """
        from wsmeta_rdf.model.matches import Wishes
        from wsmeta_rdf.store.layout import is_published
        from wsmeta_rdf.workspace import aligning
        from wsmeta_rdf.workspace.output import check_output

        wishes = Wishes(instances, subsumption, classifiers=tuple(classifiers), top=top)
        request = aligning.Request(source, target, method, wishes, _listed(background))
        session = self._reading() if is_published(self.path) else None
        if out:
            aligning.check_alignment_output(Path(out))
            check_output(
                Path(out), [source, target, *request.background, *(session.input_files() if session else ())]
            )
        if save or (session and aligning.names_sources(request, session)):
            session = None  # Lets go of the state that the write replaces.
            with self._writing() as writing:
                alignment = aligning.align_sources(request, writing)
        else:
            alignment = aligning.align_files(request, session)
        if out:
            aligning.write_alignment_file(alignment, Path(out), skos)
        return alignment

    def evaluate_alignment(self, reference: File, alignment: File | None = None) -> AlignmentScore:
        """Score an alignment's file, or the stored alignment, against a reference."""
        from wsmeta_rdf.workspace.alignment_scores import score_file, score_stored

        return (
            score_file(Path(alignment), Path(reference))
            if alignment
            else score_stored(self._reading(), Path(reference))
        )

    def reason(
        self, files: Files = (), out: File | None = None, *, trivial: bool = False, engine: str = "numpy"
    ) -> Reasoned:
        """Compute the OWL 2 RL closure of files, or of the knowledge base, where queries then see it.

        `out` gets premises and conclusions; `trivial` includes the trivial and axiomatic ones.
        An inconsistent closure is neither stored nor written.
        """
        from wsmeta_rdf.reason.closure import close
        from wsmeta_rdf.workspace.reasoning import close_files, report

        target = self._rdf_output(out, _listed(files))
        if files:
            return report(close_files(_listed(files), engine), trivial, target)
        from wsmeta_rdf.store.inferred import write_closure
        from wsmeta_rdf.workspace.premises import stored_premises

        with self._writing(existing=True) as session:
            closure = close(stored_premises(session.store), engine)
            if not closure.inconsistencies:
                write_closure(session.store, closure.conclusions(trivial))
            return report(closure, trivial, target)

    def why(self, subject: str, predicate: str, object: str, files: Files = ()) -> Proof | None:
        """Prove a triple from the asserted triples of the knowledge base, or of files. None: it does not follow."""
        from wsmeta_rdf.workspace.reasoning import prove

        return prove(self._premises(files), subject, predicate, object)

    def validate(
        self,
        files: Files = (),
        *,
        shapes: Files = (),
        report: File | None = None,
        engine: str = "auto",
        infer: bool = False,
    ) -> Validated:
        """Check files, or the knowledge base, for consistency and against shapes: ours unless some are given.

        `report` gets the standard SHACL report. With `infer`, the conclusions must also pass.
        """
        from wsmeta_rdf.workspace import validation

        target = self._rdf_output(report, [*_listed(files), *_listed(shapes)])
        options = validation.Options(
            b"".join(self._premises(shapes).values()) if shapes else None, engine, infer
        )
        if files:
            validated = validation.validate_files(self._premises(files), options)
        else:
            validated = validation.validate_store(self._reading().store, options)
        if target:
            validation.write_report(validated, target)
        return validated

    def query(self, query: str | Path) -> QueryResult:
        """Run SPARQL text, or a file of it, over the union of the graphs. The usual prefixes are declared."""
        from wsmeta_rdf.store.user_queries import run_query
        from wsmeta_rdf.workspace.querying import query_text

        text = query_text(query)
        return run_query(self._queried().store, text)

    def export(
        self, out: File, format: str = "owl-s", *, sources: Files = (), min_confidence: float = MIN_CONFIDENCE
    ) -> Exported:
        """Write some sources, or all, as `owl-s`, `sssom` or `alignment`. Weaker guesses are left out."""
        from wsmeta_rdf.workspace.exports import export

        return export(self._reading(), format, Path(out), _listed(sources), _probability(min_confidence))

    def graph(self) -> rdflib.Graph:
        """Return a read-only rdflib view of the union of the graphs, as they are now."""
        from wsmeta_rdf.store.view import rdflib_view

        return rdflib_view(self._queried().store)

    @cached_property
    def _encoder(self) -> Encoder | None:
        from wsmeta_rdf.store.layout import VECTORS
        from wsmeta_rdf.text.encoder import get_encoder

        return get_encoder(self._encoder_name, self.path / VECTORS)

    def _reading(self) -> Session:
        from wsmeta_rdf.workspace.session import reading

        return reading(self.path)

    def _writing(self, existing: bool = False) -> AbstractContextManager[Session]:
        from wsmeta_rdf.workspace.session import writing

        if existing:
            self._reading()
        return writing(self.path, self._base)

    def _queried(self) -> Session:
        from wsmeta_rdf.store.inferred import closure_state

        session = self._reading()
        if closure_state(session.store) == "stale":
            _log.warning(
                "inferred triples were dropped when the facts changed; run `wsmeta reason` to recompute them"
            )
        return session

    def _premises(self, files: Files) -> dict[str, NTriples]:
        if files:
            from wsmeta_rdf.workspace.rdf_files import read_rdf_files

            return dict(read_rdf_files(_listed(files)))
        from wsmeta_rdf.workspace.premises import stored_premises

        return stored_premises(self._reading().store)

    def _rdf_output(self, out: File | None, inputs: Sequence[File]) -> Path | None:
        from wsmeta_rdf.syntax.rdf import output_syntax
        from wsmeta_rdf.workspace.output import check_output

        if out is None:
            return None
        output_syntax(Path(out))
        check_output(Path(out), inputs or self._reading().input_files())
        return Path(out)


def _listed(files: Files) -> list[File]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def _probability(value: float) -> float:
    if not 0 <= value <= 1:
        raise UsageError(f"the least confidence must be between 0 and 1, not {value}")
    return value
