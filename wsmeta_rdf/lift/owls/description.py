"""The triples of a service description, which grow by an imported file when a node is found missing."""

import re
from collections import deque
from functools import lru_cache

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift.resolver import Resolver, shown
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.terms import NTriples, Term, from_ntriples, iri, shorten, value_of
from wsmeta_rdf.syntax.rdf import parse_rdf

# Each release has its own folder, and people rehost the files, so a namespace is known by its file's name.
_FILES = {
    "Service": "service",
    "Profile": "profile",
    "ServiceCategory": "profile",  # Part of Profile.owl until 1.2.
    "ProfileDeprecatedElements": "profile",
    "Process": "process",
    "Grounding": "grounding",
    "ObjectList": "rdf",  # A copy of rdf:List that OWL DL allows.
}
_OWLS_TERM = re.compile(rf"<.*[/:]({'|'.join(_FILES)})\.(?:owl|daml)#(.*)>")
_DAML_TERM = re.compile(r"<http://www\.daml\.org/[\d/]+daml\+oil(?:\.daml)?#(.*)>")
_DAML_AS = dict.fromkeys(("subClassOf", "subPropertyOf", "domain", "range", "label", "comment"), "rdfs")
_DAML_AS |= {"first": "rdf", "rest": "rdf"}


@lru_cache(maxsize=4096)
def key(term: Term) -> str:
    """Return one name for a term of any release.

    >>> key("<http://www.daml.org/services/daml-s/0.9/Process.daml#input>")
    'process:input'
    """
    if found := _OWLS_TERM.fullmatch(term):
        return f"{_FILES[found[1]]}:{found[2]}"
    if found := _DAML_TERM.fullmatch(term):
        return f"{_DAML_AS.get(found[1], 'owl')}:{found[1]}"
    return shorten(term)


def home(node: Term) -> str:
    """Return the document that a node's IRI points into, if it says."""
    return node[1 : node.index("#")] if node[0] == "<" and "#" in node else ""


class Description:
    """Predicates are given by their `key`. Values keep the order of the file."""

    def __init__(self, document: Document, resolver: Resolver, triples: NTriples) -> None:
        self._resolver = resolver
        self._forward: dict[Term, dict[str, list[Term]]] = {}
        self._backward: dict[tuple[str, Term], list[Term]] = {}
        self._imports: deque[tuple[str, Document]] = deque()
        self._document = document
        self._tried: set[str] = set()
        self._loaded = {document.location}
        self._missing: set[Term] = set()
        self._homes = {""}  # The documents whose nodes have been described.
        self._add(document, triples)

    def nodes(self) -> list[Term]:
        return list(self._forward)

    def objects(self, subject: Term, *predicates: str) -> list[Term]:
        known = self._forward.get(subject, {})
        return list(dict.fromkeys(value for predicate in predicates for value in known.get(predicate, ())))

    def subjects(self, object_: Term, *predicates: str) -> list[Term]:
        found = (self._backward.get((predicate, object_), ()) for predicate in predicates)
        return list(dict.fromkeys(subject for subjects in found for subject in subjects))

    def text(self, subject: Term, *predicates: str) -> str:
        """Return the first text of the first predicate that has one: untagged or English, if there is one."""
        for predicate in predicates:
            texts = [value for value in self.objects(subject, predicate) if value[0] == '"']
            for value in sorted(texts, key=_is_foreign):
                if text := " ".join(value_of(value).split()):
                    return text
        return ""

    def kinds(self, node: Term, link: str = "rdf:type") -> set[str]:
        """Return the keys of what a node reaches by `link` and then by `rdfs:subClassOf`."""
        return set(map(key, self.ancestors(self.objects(node, link), "rdfs:subClassOf")))

    def ancestors(self, nodes: list[Term], predicate: str) -> list[Term]:
        reached, seen = list(nodes), set(nodes)
        for node in reached:
            parents = [parent for parent in self.objects(node, predicate) if parent not in seen]
            seen.update(parents)
            reached += parents
        return reached

    def need(self, node: Term) -> None:
        """Read imports until the node is described: first the file that its IRI names, then the others."""
        if node[0] != "<" or self._describes(node) or node in self._missing or key(node).startswith("rdf:"):
            return
        self._follow(home(node), self._document, node)
        while self._imports and not self._describes(node):
            self._follow(*self._imports.popleft(), node)
        if node not in self._forward:
            self._missing.add(node)
            if len(self._missing) == 1:  # One lost file loses many nodes.
                self._resolver.warnings.append(
                    f"{shown(value_of(node))} is not described here or in an import, so its service is "
                    "incomplete; put the file that describes it in the folder"
                )

    def _describes(self, node: Term) -> bool:
        """Editors repeat the type of what a file only mentions, so a type alone describes only its own."""
        known = self._forward.get(node, {})
        return len(known) > ("rdf:type" in known) or (bool(known) and home(node) in self._homes)

    def _follow(self, reference: str, base: Document, node: Term) -> None:
        if reference in self._tried or reference in self._homes or _OWLS_TERM.fullmatch(f"<{reference}#>"):
            return
        self._tried.add(reference)
        parsed: dict[str, NTriples] = {}

        def read(document: Document) -> NTriples:
            if document.location not in parsed:
                parsed[document.location] = b""
                try:
                    parsed[document.location] = parse_rdf(document.data, reference).triples
                except InputError as error:
                    self._resolver.warnings.append(f"{shown(reference)} was not loaded: {error}")
            return parsed[document.location]

        def is_it(document: Document) -> bool:
            return any(subject in (node, iri(reference)) for subject, _, _ in from_ntriples(read(document)))

        found = self._resolver.open(reference, base, is_it)
        if found and found.location not in self._loaded:
            self._loaded.add(found.location)
            self._add(found, read(found))

    def _add(self, document: Document, triples: NTriples) -> None:
        for subject, term, object_ in from_ntriples(triples):
            predicate = key(term)
            self._forward.setdefault(subject, {}).setdefault(predicate, []).append(object_)
            if predicate.startswith("service:") or predicate == "rdfs:domain":
                self._backward.setdefault((predicate, object_), []).append(subject)
            elif predicate == "owl:imports" and object_[0] == "<":
                self._imports.append((value_of(object_).rstrip("#"), document))
            if predicate != "rdf:type" and not predicate.startswith("service:"):
                self._homes.add(home(subject))


def _is_foreign(text: Term) -> bool:
    suffix = text[text.rindex('"') + 1 :]
    return suffix.startswith("@") and not suffix.startswith("@en")
