"""People's answers, as a label table or a review sheet gives them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError
from wsmeta_rdf.workspace.hints import first_few


class Verdict(Enum):
    YES = "yes"  # The suggestion is right.
    NO = "no"  # It is wrong.
    NONE = "none fits"  # No concept is right. This has a column of its own, so that no label is reserved.


_VERDICTS = {
    **dict.fromkeys(("yes", "y", "accept", "accepted", "ok", "true", "1"), Verdict.YES),
    **dict.fromkeys(("no", "n", "reject", "rejected", "false", "0"), Verdict.NO),
    **dict.fromkeys(("none fits", "none", "none of these"), Verdict.NONE),
}


@dataclass(frozen=True, slots=True)
class Answer:
    place: str  # For messages.
    item: str
    label: str
    verdict: Verdict | None = None
    suggestion: str = ""


def read_answers(labels: str | Path | Mapping[str, str]) -> list[Answer]:
    """Read a table, or a mapping from item to label. Rows with neither label nor verdict are left out."""
    if isinstance(labels, Mapping):
        rows = {
            f"label {n}": {"iri": item, "label": label or ""}
            for n, (item, label) in enumerate(labels.items(), 1)
        }
    else:
        rows = read_rows(Path(labels), ["iri", "label"])
    answers, problems = [], []
    for place, cells in rows.items():
        item, label, verdict, suggestion = (
            " ".join(cells.get(column, "").split()) for column in ("iri", "label", "verdict", "suggestion")
        )
        if verdict and verdict.casefold() not in _VERDICTS:
            problems.append(f'{place}: the verdict "{verdict}" is not one of yes, no and none fits')
        elif label or verdict:
            answers.append(
                Answer(place, item.strip("<>"), label, _VERDICTS.get(verdict.casefold()), suggestion)
            )
    refuse(problems)
    return answers


def refuse(problems: list[str]) -> None:
    if problems:
        raise InputError("no label was recorded:" + first_few(problems))


def read_rows(path: Path, required: list[str]) -> dict[str, dict[str, str]]:
    """Return a table's rows, each by its place."""
    from wsmeta_rdf.lift.resolver import read_document
    from wsmeta_rdf.syntax.table import read_table

    if not path.exists():
        raise UsageError(f"{path}: no such file")
    try:
        table = read_table(read_document(path).data, required)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return {f"{path}, row {row.number}": dict(row.cells) for row in table.rows}
