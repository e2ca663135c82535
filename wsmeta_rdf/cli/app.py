"""The application, and the options and exit codes that its commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wsmeta_rdf.cli.printing import Progress
from wsmeta_rdf.version import __version__
from wsmeta_rdf.workspace.knowledge_base import KnowledgeBase

FAILED, USAGE, IN_PART = 1, 2, 3

# Plain help, since importing rich would double the time that it takes.
app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False
)


class Listing(StrEnum):
    TABLE = "table"
    CSV = "csv"
    TSV = "tsv"
    JSON = "json"


Kb = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The knowledge base. [default: $WSMETA_KB, else .wsmeta]")
]
Base = Annotated[
    str | None,
    typer.Option(metavar="IRI", help="The start of a new knowledge base's IRIs. [default: urn:wsmeta:]"),
]
Encoder = Annotated[
    str | None,
    typer.Option(
        metavar="DIR|none",
        help="A local sentence encoder, or none. [default: $WSMETA_ENCODER, else a download]",
    ),
]
Method = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="default, vocabulary, or one of the paper's: bayes-net, 'svm(A/B/C+D)', ..."
    ),
]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N")]
Format = Annotated[Listing, typer.Option("--format", help="How to print the list.")]
Out = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension picks the syntax.")]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"wsmeta {__version__}")
        raise typer.Exit


@app.callback()
def _wsmeta(
    context: typer.Context,
    kb: Kb = None,
    base: Base = None,
    encoder: Encoder = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Semantic metadata for web services and forms.

    Start with: wsmeta annotate FOLDER -o catalogue.ttl

    Exit codes: 0 done; 1 failed, invalid or inconsistent; 2 usage; 3 done in part.
    """
    context.obj = kb, base, encoder


def knowledge_base(
    context: typer.Context,
    kb: Path | None,
    base: str | None = None,
    encoder: str | None = None,
    unit: str = "files",
) -> KnowledgeBase:
    """`--kb`, `--base` and `--encoder` may come before or after the command's name."""
    outer_kb, outer_base, outer_encoder = context.obj
    return KnowledgeBase(
        kb or outer_kb, base=base or outer_base, encoder=encoder or outer_encoder, progress=Progress(unit)
    )
