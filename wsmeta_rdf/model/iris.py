"""IRIs that survive edits: built from a source's id and its items' names, with ordinals only on collision.

    BASE source/PATH                                  the source, and its named graph
    BASE source/PATH/service/NAME
    BASE source/PATH/operation/[PORTTYPE/]NAME        then /in/ELEMENT/NAME or /out/ELEMENT/NAME
    BASE source/PATH/form/NAME                        then /in/NAME

The second item with one name ends in `~2`. A segment that starts with `~` is never an item's.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from urllib.parse import quote

from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue, Operation, Parameter

DEFAULT_BASE = "urn:wsmeta:"
_LONGEST_STAND_IN = 40  # Characters of a caption that name a nameless control.


@lru_cache(maxsize=1 << 16)
def segment(name: str) -> str:
    """Return a name as one segment of an IRI.

    >>> segment("a/b ~c"), segment(""), segment("..")
    ('a%2Fb%20%7Ec', '_', '%2E%2E')
    """
    escaped = quote(name, safe="", errors="replace").replace("~", "%7E")
    return (escaped if escaped.strip(".") else escaped.replace(".", "%2E")) or "_"


def source_iri(base: str, path: str) -> str:
    return base + "source/" + "/".join(map(segment, path.split("/")))


def concept_iri(base: str, level: Level, label: str) -> str:
    """Return the IRI of a concept that is known only by its label, whatever the label's case or spacing."""
    return f"{base}concept/{level}/" + "_".join(
        segment(w).replace("_", "%5F") for w in label.casefold().split()
    )


def without_ordinal(iri: str) -> str:
    return re.sub(r"~\d+$", "", iri)


class _Minter:
    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()

    def __call__(self, parent: str, *names: str) -> str:
        iri = "/".join((parent, *map(segment, names)))
        self.uses[iri] += 1
        return iri if self.uses[iri] == 1 else f"{iri}~{self.uses[iri]}"


def identify(catalogue: Catalogue, source: str) -> Catalogue:
    """Return a source's catalogue with an IRI on every item."""
    mint = _Minter()

    def parameters(members: tuple[Parameter, ...], parent: str) -> tuple[Parameter, ...]:
        return tuple(replace(p, iri=mint(parent, *p.path, p.name or _stand_in(p))) for p in members)

    def operation(op: Operation, *names: str) -> Operation:
        iri = mint(source, *names)
        inputs, outputs = parameters(op.inputs, iri + "/in"), parameters(op.outputs, iri + "/out")
        return replace(op, iri=iri, inputs=inputs, outputs=outputs)

    operations = {
        id(op): operation(op, "operation", *filter(None, [op.interface]), op.name)
        for op in catalogue.operations()
    }
    services = tuple(
        replace(
            s,
            iri=mint(source, "service", s.name),
            operations=tuple(operations[id(op)] for op in s.operations),
        )
        for s in catalogue.services
    )
    return Catalogue(services, tuple(operation(f, "form", f.name or _target(f)) for f in catalogue.forms))


def _stand_in(field: Parameter) -> str:
    return (field.html_id or field.caption or field.placeholder or field.control)[:_LONGEST_STAND_IN]


def _target(form: Operation) -> str:
    """Name a nameless form by the last step of its action, which outlasts the query string."""
    return re.split(r"[?#;]", form.address)[0].rstrip("/").rpartition("/")[2]
