"""The four bags of words of a service (Heß and Kushmerick, section 3.3)."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from wsmeta_rdf.model.items import Parameter, Service
from wsmeta_rdf.text.words import stems


def _names(service: Service) -> Iterator[str]:
    if not service.implicit:  # Its name may be its file's.
        yield service.name
    yield service.documentation
    yield from dict.fromkeys(operation.interface for operation in service.operations)
    for operation in service.operations:
        yield from (operation.name, operation.description, *operation.tags)


def _message(name: str, parameters: Iterable[Parameter]) -> Iterator[str]:
    yield name.rpartition("}")[2]
    # An element that encloses a hundred leaves is written once.
    yield from dict.fromkeys(
        text for leaf in parameters for text in (*leaf.path, leaf.name, leaf.type_name, leaf.description)
    )


BAGS: dict[str, Callable[[Service], Iterable[str]]] = {
    "A": lambda service: [service.description],
    "B": _names,
    "C": lambda service: (
        text for op in service.operations for text in _message(op.input_message, op.inputs)
    ),
    "D": lambda service: (
        text for op in service.operations for text in _message(op.output_message, op.outputs)
    ),
}


def bag(service: Service, name: str) -> Counter[str]:
    """Count the stems in a bag such as `A`, or in a union such as `C+D`."""
    counts: Counter[str] = Counter()
    for text, times in Counter(text for part in name.split("+") for text in BAGS[part](service)).items():
        for term in stems(text):
            counts[term] += times
    return counts
