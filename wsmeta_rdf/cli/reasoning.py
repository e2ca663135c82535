"""The commands that reason and validate."""

from pathlib import Path
from typing import Annotated

import typer

from wsmeta_rdf.cli.app import FAILED, Kb, app, knowledge_base
from wsmeta_rdf.cli.printing import counted, say, show

Files = Annotated[
    list[Path] | None, typer.Argument(metavar="[FILE]...", help="By default, the knowledge base.")
]

_MOST_FINDINGS = 200


@app.command()
def reason(
    context: typer.Context,
    files: Files = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Gets premises and conclusions.")
    ] = None,
    trivial: Annotated[
        bool, typer.Option("--all", help="Include the trivial and axiomatic triples.")
    ] = False,
    engine: Annotated[str, typer.Option(metavar="NAME", help="numpy, or owlrl for reference.")] = "numpy",
    kb: Kb = None,
) -> None:
    """Compute the OWL 2 RL closure, and check consistency."""
    done = knowledge_base(context, kb).reason(files or (), output, trivial=trivial, engine=engine)
    verdict = "consistent" if done.consistent else "inconsistent"
    show(f"{counted(done.asserted, 'triples')} asserted, {done.inferred:,} inferred: {verdict}.")
    for found in done.inconsistencies:
        show(f"\n{found}")
    if done.unsatisfiable:
        show(f"\n{counted(len(done.unsatisfiable), 'unsatisfiable classes')}:")
    for concept in done.unsatisfiable:
        show(f"\n{concept}")
    if not done.consistent:
        if output:
            say(f"error: {output} was not written, as the input is inconsistent")
        raise typer.Exit(FAILED)


@app.command()
def why(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(metavar="S")],
    predicate: Annotated[str, typer.Argument(metavar="P")],
    object_: Annotated[str, typer.Argument(metavar="O")],
    files: Files = None,
    kb: Kb = None,
) -> None:
    """Prove a triple, down to asserted ones.

    A term is an IRI, a name with a usual prefix (rdf:type), the end of an IRI (Person), or a Turtle literal.
    """
    proof = knowledge_base(context, kb).why(subject, predicate, object_, files or ())
    show(proof or "That triple is not asserted, and does not follow under OWL 2 RL.")
    if not proof:
        raise typer.Exit(FAILED)


@app.command()
def validate(
    context: typer.Context,
    files: Files = None,
    shapes: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Your own SHACL shapes.")] = None,
    report: Annotated[
        Path | None,
        typer.Option("--report", "--output", "-o", metavar="FILE", help="Gets the SHACL report graph."),
    ] = None,
    infer: Annotated[bool, typer.Option("--infer", help="Check the shapes after inference as well.")] = False,
    engine: Annotated[str, typer.Option(metavar="NAME", help="auto, shacl, pyshacl or owlrl.")] = "auto",
    kb: Kb = None,
) -> None:
    """Check consistency and SHACL shapes."""
    known = knowledge_base(context, kb)
    done = known.validate(files or (), shapes=shapes or (), report=report, engine=engine, infer=infer)
    if done.valid:
        show("Valid: consistent under OWL 2 RL, and no shape is broken.")
        return
    problems = done.problems
    for problem in problems[:_MOST_FINDINGS]:
        show(problem)
    rest = f"; the first {_MOST_FINDINGS} are shown, and --report FILE gets them all" * (
        len(problems) > _MOST_FINDINGS
    )
    show(f"\nInvalid: {counted(len(problems), 'findings')}{rest}.")
    raise typer.Exit(FAILED)
