"""The commands that show what the store holds."""

import json
import signal
import sys
from dataclasses import asdict, fields
from typing import Annotated

import typer

from wsmeta_rdf.cli.app import Format, Kb, Listing, app, knowledge_base
from wsmeta_rdf.cli.printing import emit, print_rows
from wsmeta_rdf.workspace.reports import Item, ItemLevel

_ON_SCREEN = ["level", "source", "name", "caption", "label", "confidence", "origin"]


@app.command()
def status(context: typer.Context, format: Format = Listing.TABLE, kb: Kb = None) -> None:
    """Count what the store holds."""
    counts = asdict(knowledge_base(context, kb).status())
    if format == "json":
        emit(json.dumps(counts).encode() + b"\n")
        return
    counts |= {f"{level} vocabulary": basis for level, basis in counts.pop("vocabularies").items()}
    print_rows(["what", "value"], ({"what": what, "value": value} for what, value in counts.items()), format)


@app.command()
def sources(context: typer.Context, format: Format = Listing.TABLE, kb: Kb = None) -> None:
    """List the ingested files."""
    print_rows(["path", "format", "iri"], knowledge_base(context, kb).sources(), format)


@app.command()
def items(
    context: typer.Context,
    level: Annotated[ItemLevel | None, typer.Option(help="By default, all.")] = None,
    format: Format = Listing.TABLE,
    kb: Kb = None,
) -> None:
    """List items with their labels and guesses.

    The table is a short view; csv, tsv and json have every column, with the IRIs that `label` needs.
    """
    columns = [field.name for field in fields(Item)]
    found = knowledge_base(context, kb).items(level)
    rows = ({name: getattr(item, name) for name in columns} for item in found)
    if format == "table":
        rows = (
            row | {"name": row["path"] or row["name"], "caption": (row["caption"] or "")[:40]} for row in rows
        )
    print_rows(_ON_SCREEN if format == "table" else columns, rows, format)


@app.command()
def query(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help="SPARQL text, a file of it, or - for standard input.")],
    format: Format = Listing.TABLE,
    kb: Kb = None,
) -> None:
    """Ask the store in SPARQL.

    JSON is the W3C results format. CONSTRUCT and DESCRIBE print N-Triples, or with json, JSON-LD.
    """
    text = sys.stdin.read().removeprefix("\ufeff") if query == "-" else query
    # Oxigraph ignores Python's handler while it works, and a reader has nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        answer = knowledge_base(context, kb).query(text)
    finally:
        signal.signal(signal.SIGINT, handler)
    if format == "json":
        emit(answer.json() + b"\n")
    elif answer.is_graph and format == "table":
        emit(answer.data)
    else:
        print_rows(answer.variables, answer, format)
