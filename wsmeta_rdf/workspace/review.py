"""What is most worth a person's look, as rows of a sheet that `label` reads back."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError, WsmetaError
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.model.items import Catalogue, Item, Operation, Service, level_of, merge
from wsmeta_rdf.model.matches import Match
from wsmeta_rdf.store.concepts import read_concepts
from wsmeta_rdf.store.decisions import read_decisions
from wsmeta_rdf.store.predictions import read_rankings
from wsmeta_rdf.store.sources import read_sources
from wsmeta_rdf.workspace.answers import read_answers, read_rows
from wsmeta_rdf.workspace.item_rows import in_order
from wsmeta_rdf.workspace.labelling import read_labelling
from wsmeta_rdf.workspace.mapping_decisions import decided_claims, stored_alignments
from wsmeta_rdf.workspace.output import write_output
from wsmeta_rdf.workspace.reports import ItemLevel, Question
from wsmeta_rdf.workspace.session import Session

_MAPPING = "mapping"
_RELATIONS = {"=": "is the same as", "<": "is narrower than", ">": "is broader than"}
_LONGEST_CONTEXT = 300
_NEIGHBOURS = 8
_WORTH_SUGGESTING = 0.01


def questions(session: Session, count: int, wanted: str | None) -> list[Question]:
    """Take the levels in turns, each in its own order of worth."""
    if wanted not in (None, *ItemLevel, _MAPPING):
        raise UsageError(f"the level must be one of {', '.join(ItemLevel)} and {_MAPPING}, not {wanted}")
    if count < 1:
        raise UsageError("the number of rows must be at least 1")
    queues = _about_items(session, count, wanted) if wanted != _MAPPING else []
    queues += [_about_mappings(session, count)] if wanted in (None, _MAPPING) else []
    return list(islice(filter(None, (question for turn in zip_longest(*queues) for question in turn)), count))


def _about_items(session: Session, count: int, wanted: str | None) -> list[list[Question]]:
    catalogues = session.catalogues(read_sources(session.store))
    if not catalogues:
        return []
    from wsmeta_rdf.learn.active import review_order

    whole, rankings = merge(catalogues.values()), read_rankings(session.store)
    labelling = read_labelling(session, whole)
    places = {entry[1].iri: (path, *entry) for path, part in catalogues.items() for entry in in_order(part)}
    forms_only, no_forms = wanted in ("form", "field"), wanted in ("operation", "parameter")
    pool = Catalogue(() if forms_only else whole.services, () if no_forms else whole.forms)
    queues = []
    for level in Level:
        if not any(
            wanted in (None, kind) and level_of(item) is level for _, kind, item, _, _ in places.values()
        ):
            continue
        chosen = review_order(pool, rankings, labelling.given[level], level, count)
        guessed = {concept for item in chosen for concept, _ in rankings.get(item, ())}
        names = _unique_names(labelling.vocabularies[level] | read_concepts(session.store, guessed))
        queue = []
        for iri in chosen:
            source, kind, item, parent, _ = places[iri]
            ranking = tuple(guess for guess in rankings.get(iri, ()) if guess[1] >= _WORTH_SUGGESTING)
            queue.append(
                Question(
                    name=item.name,
                    context=_context(item, places[parent][2] if parent else None)[:_LONGEST_CONTEXT],
                    suggestion=names[ranking[0][0]] if ranking else None,
                    confidence=ranking[0][1] if ranking else None,
                    alternatives=tuple(names[concept] for concept, _ in ranking[1:]),
                    level=kind,
                    source=source,
                    iri=iri,
                )
            )
        queues.append(queue)
    return queues


def _unique_names(concepts: dict[str, Concept]) -> dict[str, str]:
    """A concept whose label another one shares goes by its IRI, so that "yes" means one thing."""
    uses = Counter(concept.label.casefold() for concept in concepts.values())
    return {iri: c.label if uses[c.label.casefold()] == 1 else iri for iri, c in concepts.items()}


def _context(item: Item, owner: Item | None) -> str:
    def listed(what: str, names: Iterator[str]) -> str:
        shown = ", ".join(islice(filter(None, names), _NEIGHBOURS))
        return f"{what} {shown}" if shown else ""

    def members(what: str, operation: Operation, inputs: bool = True) -> str:
        parameters = operation.inputs if inputs else operation.outputs
        return listed(what, (p.caption or p.name for p in parameters if p is not item))

    within = f"in {owner.name}" if owner and owner.name else ""
    if isinstance(item, Service):
        parts = [
            item.description or item.documentation,
            listed("offers", (op.name for op in item.operations)),
        ]
    elif isinstance(item, Operation):
        parts = [within, item.description, listed("buttons", iter(item.buttons))]
        parts += [members("takes", item), members("gives", item, inputs=False), item.page_title]
    else:
        parts = [item.caption or item.placeholder, "/".join(item.path), within, item.description]
        parts.append(listed("one of", iter(item.options)))
        if isinstance(owner, Operation):
            parts.append(members("beside", owner, inputs=any(p is item for p in owner.inputs)))
    return "; ".join(filter(None, parts))


def _about_mappings(session: Session, count: int) -> list[Question]:
    """The weakest mappings and the strongest near misses come first, in turns."""
    alignments = stored_alignments(session.store)
    decided = frozenset().union(*decided_claims(session.store))
    undecided = [
        (task, m) for task, found in alignments.items() for m in found.matches if m.claim not in decided
    ]
    kept = sorted((pair for pair in undecided if pair[1].selected), key=lambda pair: pair[1].weight)
    missed = sorted((pair for pair in undecided if not pair[1].selected), key=lambda pair: -pair[1].weight)
    chosen = list(islice(filter(None, (pair for turn in zip_longest(kept, missed) for pair in turn)), count))
    terms = read_concepts(
        session.store, {term for _, match in chosen for term in (match.source, match.target)}
    )
    parents = read_concepts(session.store, {parent for term in terms.values() for parent in term.parents})
    paths = {source.iri: source.path for source in read_sources(session.store)}

    def described(term: Concept) -> str:
        above = ", ".join(parents[parent].label for parent in term.parents)
        return f'"{term.label}"' + f" (under {above})" * bool(above)

    def context(match: Match) -> str:
        claim = (
            f"{described(terms[match.source])} {_RELATIONS[match.relation]} {described(terms[match.target])}"
        )
        scores = ", ".join(f"{name} {score:.2f}" for name, score in match.scores.items())
        return "; ".join(filter(None, [claim, "" if match.selected else "not in the alignment", scores]))

    return [
        Question(
            name=alignments[task].labels[match.source],
            context=context(match),
            suggestion=alignments[task].labels[match.target],
            confidence=match.weight,
            alternatives=(),
            level=_MAPPING,
            source=f"{paths[task.source]} to {paths[task.target]}",
            iri=task.node(match.claim),
        )
        for task, match in chosen
    ]


def write_sheet(session: Session, rows: list[Question], out: Path) -> None:
    from wsmeta_rdf.syntax.table import write_table
    from wsmeta_rdf.syntax.workbook import write_workbook

    if out.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise UsageError(f"end {out.name} in .xlsx, .csv or .tsv")
    if out.exists() and out.stat().st_size:
        _check_replaceable(session, out)
    cells = [[" | ".join(v) if isinstance(v, tuple) else v for v in row.cells().values()] for row in rows]
    if out.suffix.lower() == ".xlsx":
        data = write_workbook(Question.COLUMNS, cells, {"verdict": ["yes", "no", "none fits"]})
    else:  # Without the byte order mark, Excel would read it as a legacy code page.
        data = write_table(Question.COLUMNS, cells, "," if out.suffix.lower() == ".csv" else "\t").encode(
            "utf-8-sig"
        )
    write_output(out, data)


def _check_replaceable(session: Session, sheet: Path) -> None:
    """Only an earlier review sheet may go, and only once its answers are recorded."""
    try:
        columns = {column for row in read_rows(sheet, ["iri"]).values() for column in row}
    except InputError:
        columns = {"unknown"}
    if columns not in (set(), set(Question.COLUMNS)):
        raise WsmetaError(f"{sheet} is there already, and is not just a review sheet; give -o another name")
    decisions = [decision for decision in read_decisions(session.store) if not decision.set_aside]
    decided = {decision.subject for decision in decisions} | {decision.key for decision in decisions}
    if any(not {answer.item, answer.item.rpartition("/")[2]} & decided for answer in read_answers(sheet)):
        raise WsmetaError(
            f"{sheet} has answers that are not recorded; run `wsmeta label` on it, or delete it"
        )
