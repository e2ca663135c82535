"""Recording people's answers about items, and keeping them on the right items as files change."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.concepts import NO_CONCEPT, Level
from wsmeta_rdf.model.identity import Identities
from wsmeta_rdf.model.items import level_of, merge
from wsmeta_rdf.store.decisions import Decision, read_decisions, set_aside, write_decisions
from wsmeta_rdf.store.predictions import forget_predictions, strike_concepts
from wsmeta_rdf.store.sources import owner_of, read_sources
from wsmeta_rdf.workspace.answers import Answer, Verdict, refuse
from wsmeta_rdf.workspace.concept_names import ConceptNames
from wsmeta_rdf.workspace.hints import first_few
from wsmeta_rdf.workspace.reports import Labelled
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.vocabularies import basis

_log = logging.getLogger("wsmeta")


def record_answers(session: Session, answers: Collection[Answer]) -> Labelled:
    """Apply all the answers, or raise with those that cannot be applied."""
    from wsmeta_rdf.workspace.mapping_decisions import MappingDecisions

    items, mappings = _ItemDecisions(session, [answer.item for answer in answers]), MappingDecisions(session)
    problems = []
    for answer in answers:
        try:
            (mappings if answer.item in mappings else items).take(answer)
        except InputError as error:
            problems.append(f"{answer.place}: {error}")
    refuse(problems)
    return replace(items.save(), mappings=mappings.save())


class _ItemDecisions:
    def __init__(self, session: Session, items: Collection[str]) -> None:
        self._session, self._identities = session, _identities(session, items)
        self._names: dict[Level, ConceptNames] = {}
        self._decisions: dict[tuple[str, str], Decision] = {}  # By item and concept.
        self._labels: dict[str, str] = {}

    def take(self, answer: Answer) -> None:
        if answer.item not in self._identities.items:
            raise InputError(f'"{answer.item}" is not the IRI of an item; `wsmeta items` lists them')
        level, named = level_of(self._identities.items[answer.item]), answer.label or answer.suggestion
        if level not in self._names:
            self._names[level] = ConceptNames(self._session, level)
        names = self._names[level]
        if answer.verdict is Verdict.NONE:
            if answer.label:
                raise InputError("it has a label, and the verdict that none fits; keep one")
            self._decide(answer.item, level, NO_CONCEPT, True)
        elif not named:
            raise InputError("it has a verdict, but no suggestion or label that the verdict is about")
        elif answer.verdict is not Verdict.NO:
            self._decide(answer.item, level, names.resolve(named), True)
        else:
            wrong = answer.suggestion or answer.label
            self._decide(answer.item, level, names.resolve(wrong, grow=False), False)
            if named.casefold() != wrong.casefold():
                self._decide(answer.item, level, names.resolve(named), True)

    def save(self) -> Labelled:
        store, decisions = self._session.store, self._decisions
        started = tuple(
            level for level, names in self._names.items() if names.grows and basis(store, level) is None
        )
        new_concepts = tuple(label for names in self._names.values() for label in names.save())
        held = [decision for decision in read_decisions(store) if decision.level]
        standing = {(d.subject, d.object) for d in held if decisions.get((d.subject, d.object)) == d}
        # A decision about what an ordinal used to mean is not overruled by one about what it means now.
        superseded = [
            d
            for d in held
            if d.accepted and not d.set_aside and self._labels.get(d.subject, d.object) != d.object
        ]
        if superseded:
            _log.warning(
                "these items had other labels, which are replaced:%s",
                first_few([d.subject for d in superseded]),
            )
        if new := [decision for key, decision in decisions.items() if key not in standing]:
            write_decisions(store, self._session.base, new, superseded)
            forget_predictions(store, self._labels)
            strike_concepts(
                store, [(d.level, d.subject, d.object) for d in new if d.level and not d.accepted]
            )
        return Labelled(len(self._labels), len(decisions) - len(self._labels), 0, new_concepts, started)

    def _decide(self, item: str, level: Level, concept: str, accepted: bool) -> None:
        decision = Decision(item, level.predicate, concept, accepted, self._identities.sketch(item))
        if self._decisions.setdefault((item, concept), decision) != decision:
            raise InputError("this concept is both accepted and rejected for this item; keep one")
        if accepted and self._labels.setdefault(item, concept) != concept:
            raise InputError("an earlier row gives this item another label; keep one")


def not_set_aside(session: Session, answers: Iterable[Answer]) -> list[Answer]:
    """Leave out the items whose decisions are set aside: an old table must not label what is there now."""
    items = {decision.subject for decision in read_decisions(session.store) if decision.set_aside}
    return [answer for answer in answers if answer.item not in items]


def reapply_decisions(session: Session, sources: Collection[str]) -> None:
    """Apply the decisions about changed sources to the items that they still mean, and report the rest."""
    decisions = (
        [d for d in read_decisions(session.store) if d.level and owner_of(d.subject, sources)]
        if sources
        else []
    )
    identities = _identities(session, [decision.subject for decision in decisions])
    fitting = [
        decision for decision in decisions if identities.still_means(decision.subject, decision.sketch)
    ]
    labels = Counter(decision.subject for decision in fitting if decision.accepted)
    # Of two labels that both fit, the one that applied goes on applying.
    applying = {d.key for d in fitting if not (d.accepted and d.set_aside and labels[d.subject] > 1)}
    lost = [decision for decision in decisions if decision.key not in applying]
    restored = [decision for decision in decisions if decision.set_aside and decision.key in applying]
    set_aside(
        session.store, session.base, [decision for decision in lost if not decision.set_aside], restored
    )
    if lost:
        items = first_few(sorted({decision.subject for decision in lost}))
        _log.warning(
            "labels are kept but not applied, as these items are gone or are now other items:%s", items
        )


def _identities(session: Session, items: Collection[str]) -> Identities:
    sources = {source.iri: source for source in read_sources(session.store)} if items else {}
    owners = {owner for item in items if (owner := owner_of(item, sources))}
    return Identities(merge(session.catalogues(sources[owner] for owner in owners).values()))
