"""The commands with which people check the learners and the matchers."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wsmeta_rdf.cli.app import Encoder, Format, Kb, Listing, Method, Seed, app, knowledge_base
from wsmeta_rdf.cli.printing import counted, emit, print_rows, say, show
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.workspace.reports import Question

if TYPE_CHECKING:
    from wsmeta_rdf.evaluate.alignment import AlignmentScore


@app.command()
def review(
    context: typer.Context,
    count: Annotated[int, typer.Option("-n", metavar="N", min=1, help="How many rows.")] = 50,
    level: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="service, operation, parameter, form, field or mapping."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A sheet: .xlsx, .csv or .tsv.")
    ] = None,
    format: Format = Listing.TABLE,
    kb: Kb = None,
) -> None:
    """List what is most worth labelling next, as a sheet that `label` reads back."""
    found = knowledge_base(context, kb).review(count, level=level, out=output)
    if output:
        show(f"Wrote {output}: {counted(len(found), 'rows')}.")
        show(
            f"Put yes or no under verdict, or the right concept under label. Then run: wsmeta label {output}"
        )
    elif format == "table":
        print_rows(
            ["level", "name", "suggestion", "confidence", "context"], map(Question.cells, found), format
        )
        say("`wsmeta review -o review.xlsx` writes these as a sheet to fill in.")
    else:
        print_rows(Question.COLUMNS, map(Question.cells, found), format)


@app.command()
def evaluate(
    context: typer.Context,
    alignment: Annotated[
        Path | None, typer.Argument(help="With --reference; by default the stored one.")
    ] = None,
    reference: Annotated[Path | None, typer.Option(metavar="FILE", help="The right alignment.")] = None,
    method: Method = "default",
    folds: Annotated[int, typer.Option(min=2, metavar="N")] = 5,
    leave_one_out: Annotated[bool, typer.Option("--leave-one-out", help="One fold for each group.")] = False,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="With columns source and group. By default a source is a group."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="An HTML report.")
    ] = None,
    seed: Seed = 0,
    format: Format = Listing.TABLE,
    encoder: Encoder = None,
    kb: Kb = None,
) -> None:
    """Cross-validate a learner on the labels, or score an alignment."""
    known = knowledge_base(context, kb, encoder=encoder, unit="folds")
    if reference:
        if output:
            raise UsageError("an alignment's score has no report; leave -o out")
        _show_score(known.evaluate_alignment(reference, alignment), format)
    elif alignment:
        raise UsageError(f"give the right alignment, to score {alignment} against, with --reference FILE")
    else:
        found = known.evaluate(
            method, folds=None if leave_one_out else folds, groups=groups, out=output, seed=seed
        )
        rows = [evaluation.row() for evaluation in found]
        columns = list(dict.fromkeys(name for row in rows for name in row))
        if format == "table":  # Measures down and levels across, to fit a screen.
            rows = [
                {"measure": name} | {str(r["level"]): r.get(name) for r in rows}
                for name in columns
                if name != "level"
            ]
            columns = list(rows[0])
        print_rows(columns, (dict.fromkeys(columns) | row for row in rows), format)


def _show_score(score: "AlignmentScore", format: str) -> None:
    figures = {name: round(getattr(score, name), 4) for name in ("precision", "recall", "f1")}
    counts = {"right": len(score.hits), "wrong": len(score.wrong), "missed": len(score.missed)}
    columns = ["fault", "source", "relation", "target"]
    faults = (("missed", score.missed), ("wrong", score.wrong))
    rows = [dict(zip(columns, (fault, *claim), strict=True)) for fault, claims in faults for claim in claims]
    if format == "json":
        emit(json.dumps([figures | counts | {"faults": rows}]).encode() + b"\n")
        return
    summary = ", ".join(f"{name} {value}" for name, value in (figures | counts).items())
    (show if format == "table" else say)(summary + "\n")
    print_rows(columns, rows, format)
