"""The commands that lead from files to an export."""

from pathlib import Path
from typing import Annotated

import typer

from wsmeta_rdf.cli.app import (
    FAILED,
    IN_PART,
    Base,
    Encoder,
    Format,
    Kb,
    Listing,
    Method,
    Out,
    app,
    knowledge_base,
)
from wsmeta_rdf.cli.printing import counted, print_rows, say, show
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Level
from wsmeta_rdf.workspace import reports

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files and folders; with --fetch, also URLs.")
]
Allow = Annotated[
    list[Path] | None, typer.Option(metavar="DIR", help="One more folder that documents may import from.")
]
Fetch = Annotated[bool, typer.Option("--fetch", help="Download remote imports, and URLs given as sources.")]
MinConfidence = Annotated[float, typer.Option(metavar="0..1", help="Leave weaker guesses out.")]

_ITEMS = {Level.CATEGORY: "services", Level.DOMAIN: "operations, forms", Level.DATATYPE: "parameters, fields"}


@app.command()
def annotate(
    context: typer.Context,
    paths: Paths,
    output: Out,
    vocab: Annotated[Path | None, typer.Option(metavar="FILE", help="The datatype vocabulary.")] = None,
    domains: Annotated[Path | None, typer.Option(metavar="FILE", help="The domain vocabulary.")] = None,
    categories: Annotated[Path | None, typer.Option(metavar="FILE", help="The category vocabulary.")] = None,
    labels: Annotated[Path | None, typer.Option(metavar="TABLE", help="With columns iri and label.")] = None,
    method: Method = "default",
    min_confidence: MinConfidence = MIN_CONFIDENCE,
    allow: Allow = None,
    fetch: Fetch = False,
    encoder: Encoder = None,
    kb: Kb = None,
    base: Base = None,
) -> None:
    """Ingest, learn, and write validated OWL-S: the main job."""
    done = knowledge_base(context, kb, base, encoder).annotate(
        paths,
        output,
        vocab=vocab,
        domains=domains,
        categories=categories,
        labels=labels,
        method=method,
        min_confidence=min_confidence,
        allow=allow or (),
        fetch=fetch,
    )
    _show_ingested(done.ingested)
    if done.labelled:
        _show_labelled(done.labelled)
    _show_exported(done.exported)
    _exit_after(done.ingested)


@app.command()
def ingest(
    context: typer.Context,
    paths: Paths,
    allow: Allow = None,
    fetch: Fetch = False,
    kb: Kb = None,
    base: Base = None,
) -> None:
    """Lift services, forms, ontologies and mappings into the store."""
    done = knowledge_base(context, kb, base).ingest(paths, allow=allow or (), fetch=fetch)
    _show_ingested(done)
    _exit_after(done)


@app.command()
def remove(
    context: typer.Context,
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="As listed, or a file or folder.")
    ],
    kb: Kb = None,
) -> None:
    """Take sources out of the store. Their labels are kept."""
    show(f"Removed {counted(len(knowledge_base(context, kb).remove(sources)), 'sources')}.")


@app.command()
def vocab(
    context: typer.Context,
    level: Annotated[Level, typer.Option("--for", help="The level.")],
    file: Annotated[
        Path | None, typer.Argument(help="SKOS, OWL, a table, or a folder of ontologies.")
    ] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Put the starter taxonomy in force.")] = False,
    format: Format = Listing.TABLE,
    kb: Kb = None,
    base: Base = None,
) -> None:
    """Set a level's vocabulary, or list it."""
    concepts = knowledge_base(context, kb, base).vocab(file, level, starter=starter)
    if file or starter:
        show(
            f"The {level} vocabulary has {counted(len(concepts), 'concepts')}. `wsmeta learn` predicts from it."
        )
        return
    labels = {concept.iri: concept.label for concept in concepts}
    rows = (
        {
            "label": c.label,
            "iri": c.iri,
            "parent": next((labels[parent] for parent in c.parents if parent in labels), None),
            "synonyms": tuple(sorted(c.synonyms)),
            "definition": c.definition,
        }
        for c in concepts
        if not c.deprecated
    )
    print_rows(
        ["label", "iri", "parent", "synonyms", "definition"][: 3 if format == "table" else 5], rows, format
    )


@app.command()
def label(
    context: typer.Context,
    table: Annotated[Path, typer.Argument(help="CSV, TSV or xlsx, with columns iri and label.")],
    kb: Kb = None,
) -> None:
    """Record labels from a table: all of its rows, or none."""
    _show_labelled(knowledge_base(context, kb).label(table))


@app.command()
def export(
    context: typer.Context,
    output: Out,
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE]...", help="By default, all.")
    ] = None,
    format: Annotated[
        str, typer.Option("--as", metavar="FORMAT", help="owl-s, sssom or alignment.")
    ] = "owl-s",
    min_confidence: MinConfidence = MIN_CONFIDENCE,
    kb: Kb = None,
) -> None:
    """Write validated OWL-S, or mappings."""
    known = knowledge_base(context, kb)
    _show_exported(known.export(output, format, sources=sources or (), min_confidence=min_confidence))


def _show_ingested(done: reports.Ingested) -> None:
    sources: dict[str, list[str]] = {}
    for warning in done.warnings:
        sources.setdefault(warning.message, []).append(warning.source)
    for message, (first, *others) in sources.items():
        say(
            f"warning: {first}"
            + f" and {counted(len(others), 'other files')}" * bool(others)
            + f": {message}"
        )
    for failure in done.failures:
        say(f"error: {failure}")
    parts = {
        "new": len(done.added),
        "changed": len(done.updated),
        "unchanged": len(done.unchanged),
        "used by others": done.drawn_in,
        "could not be read": len(done.failures),
        "passed over": done.passed_over,
    }
    show(
        "Files: " + (", ".join(f"{count:,} {what}" for what, count in parts.items() if count) or "none") + "."
    )


def _exit_after(done: reports.Ingested) -> None:
    if done.failures:
        raise typer.Exit(IN_PART if done.sources else FAILED)


def _show_labelled(done: reports.Labelled) -> None:
    new = done.new_concepts
    names = ", ".join(new[:10]) + (", ..." if new[10:] else "")
    counts = {"labels": done.items, "rejections": done.rejections, "mapping decisions": done.mappings}
    recorded = (
        ", ".join(counted(count, what) for what, count in counts.items() if count)
        or "nothing: no row has a label"
    )
    show(f"Recorded {recorded}" + (f", with {counted(len(new), 'new concepts')}: {names}." if new else "."))
    for level in done.started:
        say(
            f"note: your labels are now the {level} vocabulary; `wsmeta vocab --starter --for {level}` adds ours"
        )


def _show_exported(done: reports.Exported) -> None:
    for warning in done.warnings:
        say(f"warning: {warning}")
    show(
        f"Wrote {done.path}: "
        + (", ".join(counted(n, what) for what, n in done.counts.items() if n) or "nothing")
        + "."
    )
    if not done.coverage:
        return
    show("It is consistent under OWL 2 RL and passes the OWL-S shapes.\n")
    rows = [
        {
            "level": level,
            "of": _ITEMS[level],
            "given": found.given,
            "guessed": found.guessed,
            "weak": found.weak,
        }
        for level, found in done.coverage.items()
    ]
    print_rows(list(rows[0]), rows, "table")
    if any(found.weak for found in done.coverage.values()):
        show(
            "\nWeak guesses are left out, and such a parameter keeps its XSD type. `wsmeta items` lists them."
        )
