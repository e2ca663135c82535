"""People's decisions about mappings. They outlive runs, and hold in either direction."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import cast

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.mappings import RELATIONS, SYMBOLS
from wsmeta_rdf.model.matches import Alignment, Claim, Match, Relation, converse
from wsmeta_rdf.model.ontologies import Entity
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.store.alignments import Task, read_alignment, read_tasks, write_matches
from wsmeta_rdf.store.decisions import Decision, read_decisions, write_decisions
from wsmeta_rdf.store.ontologies import read_ontology
from wsmeta_rdf.store.sources import with_imports
from wsmeta_rdf.store.store import Store
from wsmeta_rdf.workspace.answers import Answer, Verdict
from wsmeta_rdf.workspace.hints import did_you_mean
from wsmeta_rdf.workspace.session import Session


def decided_claims(store: Store) -> tuple[frozenset[Claim], frozenset[Claim]]:
    """Return the accepted claims and the rejected ones, each in both directions."""
    decided: dict[bool, set[Claim]] = {True: set(), False: set()}
    for decision in read_decisions(store):
        if decision.level is None:
            decided[decision.accepted] |= {_claim(decision), converse(_claim(decision))}
    return frozenset(decided[True]), frozenset(decided[False])


def stored_alignments(store: Store) -> dict[Task, Alignment]:
    tasks = read_tasks(store)
    accepted = decided_claims(store)[0] if tasks else frozenset()
    return {task: read_alignment(store, task, accepted) for task in tasks}


class MappingDecisions:
    """Gathers the answers about mappings, and then records them together."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._alignments = stored_alignments(session.store)
        self._matches = {
            task.node(match.claim): (task, match.claim)
            for task, alignment in self._alignments.items()
            for match in alignment.matches
        }
        # A later run has no statement for what was rejected, though a sheet may still name it.
        for claim in decided_claims(session.store)[1] if self._alignments else ():
            self._matches |= {task.node(claim): (task, claim) for task in self._alignments}
        self._verdicts: dict[Claim, bool] = {}
        self._chosen: dict[Claim, tuple[Task, Entity]] = {}  # Targets that the matcher did not suggest.
        self._targets = cache(self._read_targets)

    def __contains__(self, iri: str) -> bool:
        return iri in self._matches

    def take(self, answer: Answer) -> None:
        task, claim = self._matches[answer.item]
        suggested = (claim[2].casefold(), self._alignments[task].labels.get(claim[2], "").casefold())
        if answer.label and answer.label.casefold() not in suggested:
            target = self._target(task, answer.label)
            chosen = (claim[0], claim[1], target.iri)
            self._chosen[chosen] = task, target
            self._decide(chosen, True)
            if chosen != claim:
                self._decide(claim, False)
        else:
            self._decide(claim, answer.verdict in (None, Verdict.YES))

    def save(self) -> int:
        """Record the decisions, bring the stored mappings in line with them, and return their number."""
        if not self._verdicts:
            return 0
        store, verdicts = self._session.store, self._verdicts
        new = [_decision(claim, accepted) for claim, accepted in verdicts.items()]
        write_decisions(
            store, self._session.base, new, [_decision(converse(claim), True) for claim in verdicts]
        )
        verdicts = {converse(claim): accepted for claim, accepted in verdicts.items()} | verdicts
        for task, alignment in self._alignments.items():
            matches = {match.claim: match for match in alignment.matches if match.claim in verdicts}
            chosen = {claim: target for claim, (owner, target) in self._chosen.items() if owner == task}
            matches = {c: Match(c[0], c[2], c[1], 1.0) for c in chosen if c[0] in alignment.labels} | matches
            decided = [
                replace(m, weight=float(verdicts[c]), selected=verdicts[c]) for c, m in matches.items()
            ]
            labels = {**alignment.labels, **{target.iri: target.label for target in chosen.values()}}
            kinds = {**alignment.kinds, **{target.iri: target.kind for target in chosen.values()}}
            write_matches(store, task, replace(alignment, labels=labels, kinds=kinds), decided)
        return len(new)

    def _decide(self, claim: Claim, accepted: bool) -> None:
        if self._verdicts.get(converse(claim), self._verdicts.setdefault(claim, accepted)) != accepted:
            raise InputError("an earlier row says the opposite of this mapping; keep one")

    def _read_targets(self, task: Task) -> list[Entity]:
        return list(read_ontology(with_imports(self._session.store, task.target)).entities.values())

    def _target(self, task: Task, text: str) -> Entity:
        targets = self._targets(task)

        def having(names: Iterable[str]) -> list[Entity]:
            return [
                one for one, name in zip(targets, names, strict=True) if name.casefold() == text.casefold()
            ]

        found = (
            having(one.iri for one in targets)
            or having(one.label for one in targets)
            or having(local_name(one.iri) for one in targets)
        )
        if len(found) > 1:
            raise InputError(
                f'"{text}" names {len(found)} terms; give one of ' + ", ".join(one.iri for one in found)
            )
        if not found:
            raise InputError(
                f'"{text}" is not in the target ontology{did_you_mean(text, (t.label for t in targets))}'
            )
        return found[0]


def _claim(decision: Decision) -> Claim:
    return decision.subject, cast(Relation, SYMBOLS[decision.predicate]), decision.object


def _decision(claim: Claim, accepted: bool) -> Decision:
    return Decision(claim[0], RELATIONS[claim[1]], claim[2], accepted)
