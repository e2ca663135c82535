"""Services and their profiles (Service.owl, Profile.owl, ServiceCategory.owl)."""

import hashlib
from collections.abc import Iterator, Mapping

from wsmeta_rdf.export.owls.annotations import Annotator
from wsmeta_rdf.export.owls.grounding import WSDL_VERSIONS, ground_operation, grounding_iri
from wsmeta_rdf.export.owls.nodes import LABEL, any_uri, document_uri, node
from wsmeta_rdf.export.owls.processes import atomic_process, choice_process, process_name, signature
from wsmeta_rdf.model.concepts import Annotation, Concept, Level
from wsmeta_rdf.model.items import Catalogue, Operation, Service
from wsmeta_rdf.model.namespaces import (
    DCTERMS,
    GROUNDING,
    OWL,
    PROCESS,
    PROFILE,
    RDF,
    SERVICE,
    SERVICE_CATEGORY,
    WSMETA,
)
from wsmeta_rdf.model.terms import Triple, iri, literal, local_name


def owls_triples(
    catalogue: Catalogue,
    annotations: Mapping[str, Annotation],
    concepts: Mapping[str, Concept],
    documents: Mapping[str, str],
) -> Iterator[Triple]:
    """Yield a catalogue as OWL-S 1.2: each triple once, grouped by subject, with no blank nodes.

    `annotations` is keyed by the IRIs of items; `documents` gives the source of each service and form.
    """
    services = [(service, documents[service.iri]) for service in catalogue.services]
    services += [(_form_service(form), documents[form.iri]) for form in catalogue.forms]
    yield from _header([service.iri for service, _ in services])
    annotator = Annotator(annotations, concepts)
    written: set[str] = set()
    for service, source in services:
        document = document_uri(source)
        yield from _service(service, document, annotator)
        for operation in service.operations:
            if operation.iri not in written:
                written.add(operation.iri)
                yield from atomic_process(operation, annotator)
                if service.language in WSDL_VERSIONS:
                    yield from ground_operation(operation, service.language, document)
    yield from annotator.concepts()


def _form_service(form: Operation) -> Service:
    return Service(
        process_name(form), (form,), form.description or form.page_title, iri=form.iri + "/~service"
    )


def _header(services: list[str]) -> Iterator[Triple]:
    # Ontology editors refuse to open two files with one ontology IRI.
    digest = hashlib.sha256(" ".join(services).encode()).hexdigest()[:16]
    properties = [(RDF + "type", iri(WSMETA + "Export"))]
    for namespace in (SERVICE, PROFILE, SERVICE_CATEGORY, PROCESS, GROUNDING):
        properties.append((OWL + "imports", iri(namespace.rstrip("#"))))
    return node(f"urn:wsmeta:export:{digest}", OWL + "Ontology", properties)


def _service(service: Service, document: str, annotator: Annotator) -> Iterator[Triple]:
    name = service.name or "unnamed"
    operations = list({operation.iri: operation for operation in service.operations}.values())
    profile, category, grounding = (f"{service.iri}/~{part}" for part in ("profile", "category", "grounding"))
    process = operations[0].iri if len(operations) == 1 else service.iri + "/~process"
    grounded = bool(operations) and service.language in WSDL_VERSIONS
    concept = annotator.concept(service.iri)

    properties = [
        (LABEL, literal(name)),
        (DCTERMS + "source", any_uri(document)),
        (SERVICE + "presents", iri(profile)),
        (SERVICE + "describedBy", iri(process)),
    ]
    if grounded:
        properties.append((SERVICE + "supports", iri(grounding)))
    yield from annotator.item(service.iri, SERVICE + "Service", Level.CATEGORY, properties)

    properties = [
        (PROFILE + "serviceName", literal(name)),
        # A profile has exactly one description, even where the source gives none.
        (PROFILE + "textDescription", literal(service.description or service.documentation or name)),
        (PROFILE + "has_process", iri(process)),
    ]
    if concept:
        properties.append((SERVICE_CATEGORY + "serviceCategory", iri(category)))
    if len(operations) == 1:
        properties += signature(PROFILE, operations[0])
    yield from node(profile, PROFILE + "Profile", properties)

    if concept:
        yield from _category(category, concept, annotator.label(concept))
    if grounded:
        parts = [(GROUNDING + "hasAtomicProcessGrounding", iri(grounding_iri(op))) for op in operations]
        yield from node(grounding, GROUNDING + "WsdlGrounding", parts)
    if not operations:  # A simple process is one that cannot be invoked and has no grounding.
        yield from node(process, PROCESS + "SimpleProcess", [(LABEL, literal(name))])
    elif len(operations) > 1:
        yield from choice_process(process, name, operations)


def _category(subject: str, concept: str, label: str) -> Iterator[Triple]:
    taxonomy = concept.rstrip("/#").removesuffix(local_name(concept)) or concept
    properties = [
        (SERVICE_CATEGORY + "categoryName", literal(label)),
        (SERVICE_CATEGORY + "taxonomy", any_uri(taxonomy)),
        (SERVICE_CATEGORY + "value", literal(label)),
        (SERVICE_CATEGORY + "code", any_uri(concept)),
    ]
    return node(subject, SERVICE_CATEGORY + "ServiceCategory", properties)
