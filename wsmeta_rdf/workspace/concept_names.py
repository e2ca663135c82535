"""From what a person types for a concept to its IRI."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from pyoxigraph import NamedNode

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.model.concepts import Concept, Level
from wsmeta_rdf.model.iris import concept_iri
from wsmeta_rdf.model.namespaces import CATEGORY, DATATYPE, DOMAIN, PREFIXES, SKOS
from wsmeta_rdf.model.terms import local_name, value_of
from wsmeta_rdf.store.concepts import declared
from wsmeta_rdf.workspace import vocabularies
from wsmeta_rdf.workspace.hints import did_you_mean
from wsmeta_rdf.workspace.session import Session
from wsmeta_rdf.workspace.shipped import load_starter, starter


class ConceptNames:
    """Resolves labels against one level's vocabulary, and lets it grow unless the user set it."""

    def __init__(self, session: Session, level: Level) -> None:
        self._session, self._level = session, level
        self._basis = vocabularies.basis(session.store, level)
        self._concepts = vocabularies.in_force(session.store, level)
        self._labels = _index((concept.label, concept) for concept in self._concepts.values())
        self._new: dict[str, str] = {}  # IRI -> label, or "" if it was given by its IRI

    @property
    def grows(self) -> bool:
        return bool(self._new)

    def resolve(self, text: str, grow: bool = True) -> str:
        if matches := self._labels.get(text.casefold()):
            return _only(text, matches)
        if named := _as_iri(text):
            if named in self._concepts:
                return named
            if named.startswith((CATEGORY, DOMAIN, DATATYPE)) and named not in self._starter:
                nearest = did_you_mean(local_name(named), map(local_name, self._starter))
                raise InputError(f"{text} is not in the starter {self._level} taxonomy{nearest}")
        if self._basis == "set" or not grow:
            if matches := self._other_names.get(text.casefold()):
                return _only(text, matches)
            nearest = did_you_mean(
                local_name(named) if named else text, (c.label for c in self._concepts.values())
            )
            raise InputError(f'"{text}" is not in the {self._level} vocabulary{nearest}')
        # A synonym is not taken here: a person's "title" need not be the taxonomy's.
        concept = named or concept_iri(self._session.base, self._level, text)
        self._new.setdefault(concept, "" if named else text)
        return concept

    def save(self) -> list[str]:
        """Add the new concepts to the vocabulary, and return their names."""
        store = self._session.store
        if self._basis is None and self._new:
            vocabularies.start_from_labels(store, self._level)
        if self._new.keys() & self._starter:
            load_starter(store)
        vocabularies.describe_concepts(store, [Concept(*new) for new in self._new.items() if new[1]])
        vocabularies.grow(store, self._level, self._new)
        return [label or concept for concept, label in self._new.items()]

    @cached_property
    def _starter(self) -> set[str]:
        return declared(starter(self._level), SKOS + "Concept")

    @cached_property
    def _other_names(self) -> dict[str, list[Concept]]:
        return _index((name, c) for c in self._concepts.values() for name in {*c.synonyms, local_name(c.iri)})


def _index(names: Iterable[tuple[str, Concept]]) -> dict[str, list[Concept]]:
    index: dict[str, list[Concept]] = defaultdict(list)
    for name, concept in names:
        if concept not in index[name.casefold()]:
            index[name.casefold()].append(concept)
    return index


def _only(text: str, matches: list[Concept]) -> str:
    matches = [concept for concept in matches if not concept.deprecated] or matches
    matches = [concept for concept in matches if concept.label == text] or matches
    if len(matches) > 1:
        raise InputError(
            f'"{text}" names {len(matches)} concepts; give one of ' + ", ".join(c.iri for c in matches)
        )
    return matches[0].iri


def _as_iri(text: str) -> str | None:
    prefix, colon, rest = text.partition(":")
    if colon and prefix in PREFIXES and " " not in rest:
        text = PREFIXES[prefix] + rest
    elif not re.match(r"<.*>$|[a-z][a-z0-9+.-]*://|(urn|tag):\S", text):
        return None
    try:
        return NamedNode(value_of(text)).value
    except ValueError as error:
        raise InputError(f'"{text}" is not a valid IRI ({error})') from None
