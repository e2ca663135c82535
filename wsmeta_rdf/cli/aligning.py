"""The command that aligns two ontologies."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from wsmeta_rdf.cli.app import Base, Format, Kb, Listing, app, knowledge_base
from wsmeta_rdf.cli.printing import counted, print_rows, show

_COLUMNS = ["source_label", "relation", "target_label", "weight", "source", "target"]


@app.command()
def align(
    context: typer.Context,
    source: Annotated[str, typer.Argument(help="An ontology's file, or an ingested source.")],
    target: Annotated[str, typer.Argument(help="The other one.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help=".sssom.tsv, .rdf (Alignment format) or .ttl (axioms)."
        ),
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="default or omap.")] = "default",
    instances: Annotated[bool, typer.Option("--instances", help="Align individuals too.")] = False,
    subsumption: Annotated[
        bool, typer.Option("--subsumption", help="Also find broader and narrower terms.")
    ] = False,
    background: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="An ontology whose synonyms bridge the two.")
    ] = None,
    classifiers: Annotated[
        str, typer.Option(metavar="A,B,...", help="For omap: its classifiers, in order.")
    ] = "",
    top: Annotated[int, typer.Option(min=1, metavar="K", help="For omap: source terms for one target.")] = 1,
    skos: Annotated[
        bool, typer.Option("--skos", help="In a .ttl, SKOS links even between OWL terms.")
    ] = False,
    save: Annotated[
        bool, typer.Option("--save", help="Ingest both, and keep the mappings for review.")
    ] = False,
    format: Format = Listing.TABLE,
    kb: Kb = None,
    base: Base = None,
) -> None:
    """Find the mappings between two ontologies or thesauri.

    Without -o it lists them. Mappings between ingested sources are kept.
    """
    done = knowledge_base(context, kb, base).align(
        source,
        target,
        output,
        method=method,
        instances=instances,
        subsumption=subsumption,
        background=background or (),
        classifiers=classifiers.replace(",", " ").split(),
        top=top,
        skos=skos,
        save=save,
    )
    if output:
        kinds = Counter(done.kinds[match.source] for match in done.selected)
        plurals = {"class": "classes", "property": "properties"}
        parts = ", ".join(
            counted(count, plurals.get(kind, kind + "s")) for kind, count in kinds.most_common()
        )
        show(
            f"Wrote {output}: {counted(len(done.selected), 'mappings')}" + f", of {parts}" * bool(parts) + "."
        )
        return
    rows = (
        (done.labels[m.source], m.relation, done.labels[m.target], round(m.weight, 4), m.source, m.target)
        for m in done.selected
    )
    print_rows(
        _COLUMNS[: 4 if format == "table" else 6], (dict(zip(_COLUMNS, r, strict=True)) for r in rows), format
    )
