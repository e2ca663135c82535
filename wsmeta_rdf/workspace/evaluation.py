"""Cross-validating a learner on the labels of the knowledge base."""

from collections.abc import Callable, Mapping
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.evaluate.cross_validation import cross_validate
from wsmeta_rdf.evaluate.evaluation import Evaluation
from wsmeta_rdf.evaluate.report import html_report
from wsmeta_rdf.learn.methods import check_method
from wsmeta_rdf.model.items import Catalogue, merge
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.text.encoder import Encoder
from wsmeta_rdf.workspace.answers import read_rows
from wsmeta_rdf.workspace.hints import did_you_mean, first_few
from wsmeta_rdf.workspace.labelling import read_labelling
from wsmeta_rdf.workspace.learning import trainer
from wsmeta_rdf.workspace.output import check_output, write_output
from wsmeta_rdf.workspace.session import Session


def evaluate(
    session: Session,
    *,
    method: str,
    folds: int | None,
    groups: Path | None,
    out: Path | None,
    seed: int,
    encoder: Encoder | None,
    progress: Callable[[int, int], None] | None,
) -> tuple[Evaluation, ...]:
    check_method(method)
    if out:
        if out.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"the report is a page; end {out.name} in .html")
        check_output(out, session.input_files())
    catalogues = session.catalogues(read_sources(session.store))
    catalogue = merge(catalogues.values())
    labelling = read_labelling(session, catalogue)
    grouping = _groups(catalogues, _read_groups(groups, catalogues) if groups else {})
    # Without rejections, which would tell of the held-out items.
    fit = trainer(method, labelling.vocabularies, seed, encoder, rejected={})
    evaluations = cross_validate(
        catalogue,
        labelling.for_training(),
        labelling.vocabularies,
        grouping,
        fit,
        folds,
        seed,
        bool(out),
        progress,
    )
    if out:
        how = (
            f"{min(folds, len({*grouping.values()}))} folds" if folds else "leave one out"
        ) + f", grouped by {groups.name if groups else 'source'}"
        write_output(out, html_report(evaluations, method, how).encode())
    return evaluations


def _groups(catalogues: Mapping[str, Catalogue], named: Mapping[str, str]) -> dict[str, str]:
    """A source is one group, but a directory's rows have nothing in common save their file."""
    groups: dict[str, str] = {}
    for path, catalogue in catalogues.items():
        group = "group " + named[path] if path in named else ""
        groups |= {form.iri: group or path for form in catalogue.forms}
        for service in catalogue.services:
            own = service.description or service.iri if service.language == "directory" else path
            groups[service.iri] = group or own
    return groups


def _read_groups(path: Path, catalogues: Mapping[str, Catalogue]) -> dict[str, str]:
    rows = read_rows(path, ["source", "group"])
    problems = [
        f'{place}: "{row["source"]}" is not a source{did_you_mean(row["source"], catalogues) if n < 10 else ""}'
        for n, (place, row) in enumerate(
            (place, row) for place, row in rows.items() if row["source"] not in catalogues
        )
    ]
    if problems:
        raise InputError("the groups name what has no service or form here:" + first_few(problems))
    return {row["source"]: row["group"] for row in rows.values() if row["group"]}
