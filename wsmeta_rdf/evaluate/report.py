"""Evaluations as one HTML page that needs no script and no other file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files

from wsmeta_rdf.evaluate.evaluation import RANKS, Evaluation
from wsmeta_rdf.evaluate.svg import Axis, Series, heat_map, line_plot, share_axis
from wsmeta_rdf.model.concepts import MIN_CONFIDENCE, Level

_IN_MATRIX = 24  # Concepts with a row of their own. More would not fit the page.
_MISTAKES = 10
_LISTED = 15  # Concepts shown before the fold.
_NO_GUESS = "(no guess)"

_LEVELS = {
    Level.CATEGORY: ("Categories", "services"),
    Level.DOMAIN: ("Domains", "operations and forms"),
    Level.DATATYPE: ("Datatypes", "parameters and fields"),
}
_MEASURES = {
    "Accuracy": "The share of items whose best guess is their label. An item with no guess counts as wrong.",
    "Micro F1": "The F1 of all guesses together. It equals accuracy when every item has a guess.",
    "Macro F1": "The mean F1 of the concepts that are labels, so a rare one counts as much as a common one.",
    "Top R": "The share of items whose label is among the first R guesses.",
    "Kept": f"The share of items whose guess has a confidence of {MIN_CONFIDENCE} or more, as exports require.",
    "Calibration error": "The mean gap between confidence and accuracy, over ten bands of confidence.",
    "Distance": "The mean number of edges in the taxonomy between label and best guess; shown if it has any.",
}


def html_report(evaluations: Sequence[Evaluation], method: str, folds: str) -> str:
    """Return the page. `folds` says in words how the items were held out."""
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    sections = [_overview(evaluations)] if len(evaluations) > 1 else []
    sections += map(_section, evaluations)
    measures = "".join(f"<dt>{name}</dt><dd>{meaning}</dd>" for name, meaning in _MEASURES.items())
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>wsmeta evaluation: {escape(method)}</title>
<style>{style}</style>
</head>
<body>
<header><div>
<h1>wsmeta evaluation</h1>
<p>Method <b>{escape(method)}</b> · {escape(folds)}</p>
</div></header>
<main>
{"".join(sections)}
<section><h2>Measures</h2>
<p>Each item was guessed by a model that had seen nothing of its group.</p><dl>{measures}</dl></section>
</main>
</body>
</html>
"""


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def _decimal(value: float | None, places: int = 3) -> str:
    return "n/a" if value is None else f"{value:.{places}f}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _table(heads: Sequence[str], texts: int, rows: Iterable[Sequence[str]], kind: str = "long") -> str:
    """The cells are HTML. The first `texts` columns hold words, and the others figures."""

    def line(tag: str, cells: Sequence[str]) -> str:
        openings = [f'<{tag} class="text">'] * texts + [f"<{tag}>"] * (len(cells) - texts)
        return (
            "<tr>"
            + "".join(f"{o}{cell}</{tag}>" for o, cell in zip(openings, cells, strict=True))
            + "</tr>\n"
        )

    body = "".join(line("td", row) for row in rows)
    table = f'<table class="{kind}"><thead>{line("th", heads)}</thead><tbody>{body}</tbody></table>'
    return f'<div class="wide">{table}</div>'


def _overview(evaluations: Sequence[Evaluation]) -> str:
    heads = "Level", "Method", "Items", "Accuracy", "Macro F1", "Top 5", "Kept", "Right among kept"
    rows = (
        (
            f'<a href="#{found.level}">{_LEVELS[found.level][0]}</a>',
            escape(found.method),
            f"{found.items:,}",
            _percent(found.accuracy),
            _decimal(found.macro_f1),
            *map(_percent, (found.top[-1], found.kept, found.kept_precision)),
        )
        for found in evaluations
    )
    return f"<section><h2>Overview</h2>{_table(heads, 2, rows, 'overview')}</section>\n"


def _section(found: Evaluation) -> str:
    title, items = _LEVELS[found.level]
    names = _distinct_names(found.names)
    concepts = _counted(sum(bool(score.items) for score in found.concepts), "concept")
    unfit = (
        f" {found.unfit:,} more fit no concept: a guess that is kept for one is wrong." if found.unfit else ""
    )
    return f"""<section id="{found.level}">
<h2>{title}</h2>
<p>Labelled {items}: {found.items:,}, with {concepts}, in {_counted(found.groups, "group")}.
Guessed by <b>{escape(found.method)}</b>.{unfit}</p>
<div class="figures">{"".join(_figures(found))}</div>
<div class="plots">{"".join(_plots(found))}</div>
<div class="pair"><div>{_matrix(found, names)}</div><div>{_mistakes(found, names)}</div></div>
{_concepts(found, names)}
</section>
"""


def _distinct_names(names: Mapping[str, str]) -> dict[str, str]:
    """Tell namesakes apart by the pieces in which their IRIs differ, else by their whole IRIs."""
    namesakes = defaultdict(list)
    for iri, name in names.items():
        namesakes[name].append(iri)
    found = dict(names)
    for name, iris in namesakes.items():
        if len(iris) > 1:
            pieces = [re.split("[/#:]", iri) for iri in iris]
            shared = set.intersection(*map(set, pieces))
            marks = ["/".join(piece for piece in own if piece not in shared) for own in pieces]
            usable = all(marks) and len(set(marks)) == len(iris)
            found |= {
                iri: f"{name} ({mark if usable else iri})" for iri, mark in zip(iris, marks, strict=True)
            }
    return found


def _figures(found: Evaluation) -> Iterator[str]:
    right = "no guess is sure enough" if not found.kept else f"{_percent(found.kept_precision)} of them right"
    figures = [
        ("Accuracy", _percent(found.accuracy), f"micro F1 {_decimal(found.micro_f1)}"),
        ("Macro F1", _decimal(found.macro_f1), "mean over concepts"),
        ("Top 5", _percent(found.top[-1]), f"top 3: {_percent(found.top[2])}"),
        ("Kept", _percent(found.kept), right),
        ("Calibration error", _decimal(found.calibration_error), "0 is best"),
    ]
    if found.distance is not None:
        figures.append(("Distance", _decimal(found.distance, 2), "edges in the taxonomy"))
    for name, value, note in figures:
        yield f"<div><span>{name}</span><b>{value}</b><small>{note}</small></div>"


def _plots(found: Evaluation) -> Iterator[str]:
    yield line_plot(
        "How far down the label is",
        Axis("Rank threshold R", RANKS),
        share_axis("Items", found.top[0]),
        [Series("label in the top R", list(zip(RANKS, found.top, strict=True)))],
    )
    if found.reliability:
        yield line_plot(
            "Whether confidence can be trusted",
            share_axis("Confidence"),
            share_axis("Right"),
            [
                Series(
                    "guesses, by number",
                    [(band.confidence, band.accuracy) for band in found.reliability],
                    [band.guesses for band in found.reliability],
                ),
                Series("perfect calibration", [(0, 0), (1, 1)], guide=True),
            ],
        )
    if found.curve:
        given = "datatypes" if found.level is Level.DOMAIN else "domains"
        yield line_plot(
            f"What given {given} add",
            Axis(f"Share of the labelled {given} given", [point.share for point in found.curve], ".0%"),
            share_axis("F1", min(min(point.micro_f1, point.macro_f1) for point in found.curve)),
            [
                Series("micro F1", [(point.share, point.micro_f1) for point in found.curve]),
                Series("macro F1", [(point.share, point.macro_f1) for point in found.curve]),
            ],
        )


def _matrix(found: Evaluation, names: Mapping[str, str]) -> str:
    labels = [score.concept for score in found.concepts if score.items]
    places = {concept: place for place, concept in enumerate(labels[:_IN_MATRIX])}
    rest = len(places)
    heads = [*(names[concept] for concept in places), "(another, right)", "(another, wrong)", _NO_GUESS]
    cells: Counter[tuple[int, int]] = Counter()
    for (label, guess), count in found.confusion.items():
        column = rest + 2 if guess is None else places.get(guess, rest if guess == label else rest + 1)
        cells[places.get(label, rest), column] += count
    rows = heads[:rest] + ([f"({len(labels) - rest:,} more)"] if len(labels) > rest else [])
    columns = sorted({*range(len(rows)), *(column for _, column in cells)})
    counts = [[cells[row, column] for column in columns] for row in range(len(rows))]
    plot = heat_map("Confusion matrix", rows, [heads[column] for column in columns], counts)
    return (
        "<h3>Confusion matrix</h3><p>Labels down, best guesses across. Blue is right.</p>"
        f'<div class="wide">{plot}</div>'
    )


def _mistakes(found: Evaluation, names: Mapping[str, str]) -> str:
    items = {score.concept: score.items for score in found.concepts}
    wrong = sorted(
        (-count, names[label], names[guess] if guess else _NO_GUESS, count / items[label])
        for (label, guess), count in found.confusion.items()
        if label != guess
    )
    rows = [
        (escape(label), escape(guess), f"{-count:,}", _percent(share))
        for count, label, guess, share in wrong[:_MISTAKES]
    ]
    table = _table(("Label", "Guessed as", "Items", "Of the label"), 2, rows)
    return f"<h3>Most frequent mistakes</h3>{table}" if rows else ""


def _concepts(found: Evaluation, names: Mapping[str, str]) -> str:
    heads = "Concept", "Items", "Guessed", "Precision", "Recall", "F1"
    rows = [
        (
            escape(names[score.concept]),
            f"{score.items:,}",
            f"{score.guessed:,}",
            _percent(score.precision),
            _percent(score.recall),
            f'<span class="bar"><i style="width:{score.f1:.0%}"></i></span>{score.f1:.3f}',
        )
        for score in found.concepts
    ]
    html = f"<h3>By concept</h3>{_table(heads, 1, rows[:_LISTED])}"
    if rest := rows[_LISTED:]:
        html += f"<details><summary>{_counted(len(rest), 'more concept')}</summary>{_table(heads, 1, rest)}</details>"
    return html
