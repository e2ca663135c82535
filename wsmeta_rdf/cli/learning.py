"""The commands that train and apply models."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wsmeta_rdf.cli.app import Encoder, Format, Kb, Listing, Method, Seed, app, knowledge_base
from wsmeta_rdf.cli.printing import print_rows, show
from wsmeta_rdf.workspace import reports


@app.command()
def learn(
    context: typer.Context,
    method: Method = "default",
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Gets the model, for use elsewhere.")
    ] = None,
    seed: Seed = 0,
    encoder: Encoder = None,
    kb: Kb = None,
) -> None:
    """Train on the labels or the vocabulary, and predict the rest."""
    _show_learned(knowledge_base(context, kb, encoder=encoder).learn(method, seed=seed, save=save))


@app.command()
def predict(
    context: typer.Context,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A saved model, to predict all items anew.")
    ] = None,
    encoder: Encoder = None,
    kb: Kb = None,
) -> None:
    """Apply the stored model to new items."""
    _show_learned(knowledge_base(context, kb, encoder=encoder).predict(model))


@app.command()
def explain(
    context: typer.Context,
    item: Annotated[str, typer.Argument(metavar="IRI", help="An item, as `items --format csv` lists it.")],
    format: Format = Listing.TABLE,
    encoder: Encoder = None,
    kb: Kb = None,
) -> None:
    """Show the evidence behind an item's guesses."""
    found = knowledge_base(context, kb, encoder=encoder).explain(item)
    print_rows(["label", "confidence", "evidence", "weight"], map(asdict, found), format)


def _show_learned(done: reports.Learned) -> None:
    rows = [
        {
            "level": level,
            "method": method,
            "labels": done.labels[level],
            "predictions": done.predictions[level],
        }
        for level, method in done.methods.items()
    ]
    if rows:
        print_rows(list(rows[0]), rows, "table")
    else:
        show("There was nothing new to predict.")
