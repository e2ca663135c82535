"""zeep's side of `lift_wsdl`, for an interpreter that has zeep: a path in, a line of JSON out."""

import json
import logging
import socket
import sys
import time
import warnings
from pathlib import Path
from urllib.parse import urlsplit

from zeep import Settings, Transport, xsd
from zeep.wsdl import Document


class Offline(Transport):
    def load(self, url):
        if urlsplit(url).scheme or urlsplit(url).netloc:
            raise OSError("offline")
        return Path(url).read_bytes()


def refuse(*args, **kwargs):
    raise OSError("offline")


def flattened(members):
    """zeep keeps a choice or sequence that repeats as one member."""
    for key, member in members:
        if isinstance(member, xsd.Choice | xsd.Sequence | xsd.All | xsd.Group):
            yield from flattened((getattr(inner, "name", None) or "", inner) for inner in member)
        else:
            yield key, member


def leaves(name, kind, entered=()):
    """Yield the paths of the leaves, by the counting rules."""
    if not isinstance(kind, xsd.ComplexType):
        yield name
    elif not any(kind is other for other in entered):
        entered = (*entered, kind)
        if kind._array_type:
            yield from leaves(name, kind._array_type.array_type, entered)
            return
        for key, element in flattened((*kind.elements, *kind.attributes)):
            if isinstance(element, xsd.Any | xsd.AnyAttribute) or not hasattr(element, "type"):
                continue
            own_value = key.startswith("_value_")
            yield from leaves(name if own_value else (*name, element.name), element.type, entered)


def message_leaves(message):
    parts = message.parts if message else {}
    for name, part in parts.items():
        kind = part.element.type if part.element else part.type
        wrapper = part.element and len(parts) == 1 and isinstance(kind, xsd.ComplexType)
        start = () if wrapper else (part.element.name if part.element else name,)
        for path in leaves(start, kind):
            yield "/".join(path or [part.element.name])


def operations(document):
    return {
        f"{port_type.name.localname}.{name}": [
            list(message_leaves(operation.input_message)),
            list(message_leaves(operation.output_message)),
        ]
        for definition in document._definitions.values()
        for port_type in definition.port_types.values()
        for name, operation in port_type.operations.items()
    }


def main():
    socket.socket.connect = socket.getaddrinfo = refuse
    logging.disable()
    warnings.simplefilter("ignore")
    transport = Offline()
    for line in sys.stdin:
        start, answer = time.process_time(), None
        try:
            document = Document(line.rstrip("\n"), transport, settings=Settings(strict=False))
        except Exception:
            pass
        else:
            seconds = time.process_time() - start
            answer = {"parsing": seconds, "operations": operations(document)}
            answer["with leaves"] = time.process_time() - start
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
