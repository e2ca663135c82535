"""Services and their profiles."""

import re

from wsmeta_rdf.lift.owls.description import Description, home
from wsmeta_rdf.lift.owls.processes import Processes
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.items import Catalogue, Service
from wsmeta_rdf.model.terms import NTriples, Term, value_of

_MARKS = (b"Service.owl#", b"Service.daml#")
_OFFICIAL = re.compile(r"(?i)(owl|daml)[-_]s/")

# From the service, and to it. DAML-S 0.6 has the names that start with "is", and later files kept them.
_PRESENTS = ("service:presents",)
_PRESENTED_BY = ("service:presentedBy", "service:isPresentedBy")
_DESCRIBED_BY = ("service:describedBy", "service:isDescribedBy")
_DESCRIBES = ("service:describes",)
_SUPPORTED_BY = ("service:supportedBy", "service:isSupportedBy")


def lift_owls(document: Document, resolver: Resolver, triples: NTriples) -> Catalogue:
    """Return the services that an RDF file declares. An empty catalogue means that it declares none."""
    if not any(mark in triples for mark in _MARKS):
        return Catalogue()
    graph = Description(document, resolver, triples)
    # Listed before any import is read: an imported file's services are that file's.
    declared = [node for node in graph.nodes() if _declares(graph, node)]
    processes = Processes(graph)
    return Catalogue(tuple(_service(graph, processes, node) for node in declared))


def _declares(graph: Description, node: Term) -> bool:
    if graph.objects(node, *_PRESENTS, *_DESCRIBED_BY) and graph.objects(node, "rdf:type"):
        return True  # Its class may be a subclass of Service that an import defines.
    if "service:Service" not in graph.kinds(node):
        return False
    # The file of a profile, process or grounding may repeat the type of the service that it points to.
    if parts := graph.subjects(node, *_PRESENTED_BY, *_DESCRIBES, *_SUPPORTED_BY):
        return any(part[0] == "_" or home(part) == home(node) for part in parts)
    # With no link at all, only the namespace tells OWL-S from another ontology that is named Service.owl.
    return any(_OFFICIAL.search(kind) for kind in graph.objects(node, "rdf:type"))


def _service(graph: Description, processes: Processes, node: Term) -> Service:
    def linked(forward: tuple[str, ...], backward: tuple[str, ...]) -> list[Term]:
        found = dict.fromkeys((*graph.objects(node, *forward), *graph.subjects(node, *backward)))
        return [each for each in found if each[0] != '"']

    def first(predicate: str) -> str:
        return next(filter(None, (graph.text(profile, predicate) for profile in profiles)), "")

    profiles = linked(_PRESENTS, _PRESENTED_BY)
    for profile in profiles:
        graph.need(profile)
    models = linked(_DESCRIBED_BY, _DESCRIBES)
    models = models or [
        each for profile in profiles for each in graph.objects(profile, "profile:has_process")
    ]
    name = first("profile:serviceName") or graph.text(node, "rdfs:label") or processes.name(node)
    description = first("profile:textDescription") or graph.text(node, "rdfs:comment")
    slots, texts = _categories(graph, profiles)
    return Service(
        name=name,
        operations=processes.operations(models, profiles),
        description=description if description != name else "",
        language="owl-s",
        categories=tuple(dict.fromkeys(texts)),
        concepts=processes.given(node, "category", slots),
    )


def _categories(graph: Description, profiles: list[Term]) -> tuple[list[Term], list[str]]:
    """Return the categories that are given by IRI, and those given as text."""
    slots, texts = [], []
    for profile in profiles:
        # A profile hierarchy classifies a service by the class of its profile.
        slots += graph.objects(profile, "profile:serviceClassification", "rdf:type")
        for category in graph.objects(profile, "profile:serviceCategory"):
            codes = [code for code in graph.objects(category, "profile:code") if _is_reference(code)]
            if codes:
                slots += codes
            elif category[0] == '"':
                texts.append(" ".join(value_of(category).split()))
            # In NAICS and UNSPSC, `categoryName` names the taxonomy.
            elif text := graph.text(category, "profile:value", "profile:categoryName", "profile:code"):
                texts.append(text)
            else:
                slots.append(category)
    return slots, list(filter(None, texts))


def _is_reference(code: Term) -> bool:
    return code[0] == "<" or (code.endswith("#anyURI>") and ":" in value_of(code))
