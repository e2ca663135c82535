"""Atomic processes as operations.

OWL-S describes a process and its parameters as individuals. In DAML-S a process is a class, and a
parameter is a property whose domain is that class and whose range is its type.
"""

import re

from wsmeta_rdf.lift.owls.description import Description, home, key
from wsmeta_rdf.model.items import Operation, Parameter
from wsmeta_rdf.model.namespaces import XSD
from wsmeta_rdf.model.terms import Term, local_name, value_of
from wsmeta_rdf.syntax.rdf_repair import is_iri

# The ways from a process model down to its processes.
_STEPS = (
    *("process:hasProcess", "process:composedOf", "process:components", "process:process"),
    *("process:then", "process:else", "process:whileProcess", "process:untilProcess", "process:iterateBody"),
    *("process:realizedBy", "process:expandsTo", "process:expand", "process:chooseFrom"),
    *("rdf:first", "rdf:rest"),
)
_XSD_TYPE = re.compile(r"https?://www\.w3\.org/[\d/]+XMLSchema(?:\.xsd|-datatypes)?#(\w+)", re.IGNORECASE)
_SAYS_NOTHING = ("rdf:", "rdfs:", "owl:", "service:", "profile:", "process:")


class Processes:
    def __init__(self, graph: Description) -> None:
        self._graph = graph
        self._operations: dict[Term, Operation] = {}
        types = {node: set(map(key, graph.objects(node, "rdf:type"))) for node in graph.nodes()}
        self._is_ours = any("wsmeta:Export" in kinds for kinds in types.values())
        self._guesses = {
            (item, value_of(concept))
            for node, kinds in types.items()
            if "wsmeta:Prediction" in kinds
            for item in graph.objects(node, "rdf:subject")
            for concept in graph.objects(node, "rdf:object")
        }

    def given(self, item: Term, level: str, slots: list[Term]) -> tuple[str, ...]:
        """Return an item's concepts: those asserted, and those in its OWL-S slots that are no guesses."""
        asserted = map(_reference, self._graph.objects(item, "wsmeta:" + level))
        filled = (value for value in map(_reference, slots) if (item, value) not in self._guesses)
        return tuple(dict.fromkeys(filter(_is_concept, (*asserted, *filled))))

    def name(self, node: Term) -> str:
        """Name a node by its IRI, unless it has none or wsmeta minted it."""
        label = self._graph.text(node, "rdfs:label")
        return label if node[0] != "<" or (label and self._is_ours) else local_name(value_of(node))

    def operations(self, models: list[Term], profiles: list[Term]) -> tuple[Operation, ...]:
        """Return the atomic processes or, with none, the first other thing that has parameters."""
        atomic, others = self._walk(models)
        if atomic:
            return tuple(map(self._operation, atomic))
        candidates = (self._operation(node) for node in (*others, *profiles))
        return next(((operation,) for operation in candidates if operation.parameters), ())

    def _walk(self, models: list[Term]) -> tuple[list[Term], list[Term]]:
        graph = self._graph
        atomic, others, seen, pending = [], [], set(), models[::-1]
        while pending:
            if (node := pending.pop()) in seen or node[0] == '"':
                continue
            seen.add(node)
            graph.need(node)
            superclasses = graph.kinds(node, "rdfs:subClassOf")
            if "process:AtomicProcess" in graph.kinds(node) | superclasses:
                atomic.append(node)
                continue
            others.append(node)
            pending += graph.objects(node, *_STEPS)[::-1]
            if "process:CompositeProcess" in superclasses:
                # DAML-S lists components in a `daml:collection`, which RDF reads as one opaque literal.
                pending += [
                    each
                    for each in graph.nodes()[::-1]
                    if home(each) == home(node)
                    and "process:AtomicProcess" in graph.kinds(each, "rdfs:subClassOf")
                ]
        return atomic, others

    def _operation(self, node: Term) -> Operation:
        if node not in self._operations:
            self._operations[node] = Operation(
                name=self._graph.text(node, "process:name", "profile:serviceName") or self.name(node),
                inputs=self._parameters(node, "input"),
                outputs=self._parameters(node, "output"),
                description=self._graph.text(node, "rdfs:comment"),
                concepts=self.given(node, "domain", []),
            )
        return self._operations[node]

    def _parameters(self, owner: Term, side: str) -> tuple[Parameter, ...]:
        graph = self._graph
        has = f"has{side.title()}"
        nodes = graph.objects(owner, f"process:{has}", f"profile:{has}", f"profile:{side}")
        for node in graph.subjects(owner, "rdfs:domain"):
            if f"process:{side}" in map(key, graph.ancestors([node], "rdfs:subPropertyOf")):
                nodes.append(node)
        return tuple(self._parameter(node, at) for at, node in enumerate(n for n in nodes if n[0] != '"'))

    def _parameter(self, node: Term, position: int) -> Parameter:
        graph = self._graph
        graph.need(node)
        types = graph.objects(node, "process:parameterType", "process:coOutput", "profile:restrictedTo")
        types += [
            each for range_ in graph.objects(node, "rdfs:range") for each in self._unconditional(range_)
        ]
        built_in = (_XSD_TYPE.fullmatch(_reference(each)) for each in types)
        name = graph.text(node, "dcterms:identifier", "profile:parameterName") or self.name(node)
        label = graph.text(node, "rdfs:label")
        return Parameter(
            name=name,
            position=position,
            xsd_type=next((XSD + found[1] for found in built_in if found), ""),
            caption=label if label != name else "",
            description=graph.text(node, "rdfs:comment"),
            concepts=self.given(node, "datatype", types),
        )

    def _unconditional(self, range_: Term) -> list[Term]:
        """A DAML-S output may range over a ConditionalOutput, whose `coOutput` is restricted to the type."""
        graph = self._graph
        restricted = [
            each
            for restriction in graph.ancestors([range_], "rdfs:subClassOf")
            if "process:coOutput" in map(key, graph.objects(restriction, "owl:onProperty"))
            for each in graph.objects(restriction, "owl:toClass", "owl:allValuesFrom")
        ]
        return restricted or [range_]


def _reference(term: Term) -> str:
    """OWL-S 1.0 gives a type as a resource, and later releases as a literal."""
    return value_of(term).strip()


def _is_concept(value: str) -> bool:
    return (
        is_iri(value) and not _XSD_TYPE.fullmatch(value) and not key(f"<{value}>").startswith(_SAYS_NOTHING)
    )
