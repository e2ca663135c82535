"""The objects of a description, and the `$ref`s between them.

A value of the wrong type reads as an empty one: real descriptions seldom pass their own schema.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.resolver import Resolver, shown
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.syntax.yaml import load

# JSON can spell control characters and half a surrogate pair, which RDF/XML and UTF-8 cannot.
_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return " ".join(_UNWRITABLE.sub(" ", value).split()) if isinstance(value, str) else ""


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A JSON object, with the file that its references are relative to."""

    fields: dict[str, Any]
    document: Document

    def __bool__(self) -> bool:
        return bool(self.fields)

    def __getitem__(self, key: str) -> "Node":
        value = self.fields.get(key)
        return Node(value if isinstance(value, dict) else {}, self.document)

    def text(self, key: str) -> str:
        return as_text(self.fields.get(key))

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "true", "yes")

    def values(self, key: str) -> list[Any]:
        """Return a list, or a single value as a list of one."""
        value = self.fields.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for value in self.values(key) if (text := as_text(value))))

    def nodes(self, key: str) -> list["Node"]:
        return [Node(value, self.document) for value in self.values(key) if isinstance(value, dict)]

    def items(self) -> Iterator[tuple[str, "Node"]]:
        return ((as_text(key), self[key]) for key in self.fields)

    @property
    def reference(self) -> str:
        value = self.fields.get("$ref")
        return value if isinstance(value, str) else ""

    @property
    def reference_name(self) -> str:
        """The name of the schema that it refers to: the last step of the pointer, or the file's stem."""
        address, _, pointer = self.reference.partition("#")
        return as_text(_unescape(unquote(pointer).rpartition("/")[2]) or PurePosixPath(address).stem)


def _unescape(step: str) -> str:
    return step.replace("~1", "/").replace("~0", "~")


class References:
    """Follows `$ref`s, reading each file and each pointer once."""

    def __init__(self, document: Document, resolver: Resolver) -> None:
        self.warnings: list[str] = []
        self.dangling: list[str] = []
        self._resolver = resolver
        self._roots: dict[str, Any] = {document.location: load(document.data, self.warnings.append)}
        self._files: dict[tuple[str, str], Document | None] = {}
        self._targets: dict[tuple[str, str], Node | None] = {}
        self._names: dict[str, dict[str, Any]] = {}
        root = self._roots[document.location]
        self.root = Node(root if isinstance(root, dict) else {}, document)

    def target(self, node: Node) -> Node | None:
        """Return what a node's `$ref` points at, or note that it is missing."""
        key = (node.document.location, node.reference)
        if key not in self._targets:
            self._targets[key] = self._find(node.reference.strip(), node.document)
        return self._targets[key]

    def follow(self, node: Node) -> Node:
        """Return the end of a chain of references, or an empty node."""
        start = node
        for _ in range(limits.MAX_DEPTH):
            if not node.reference:
                return node
            node = self.target(node) or Node({}, node.document)
        self.dangling.append(as_text(shown(start.reference)))
        return Node({}, node.document)

    def _find(self, reference: str, base: Document) -> Node | None:
        address, _, pointer = reference.partition("#")
        if address and (value := self._declared(base).get(address)):
            document = base
        elif found := self._open(address, base):
            document, value = found, self._roots[found.location]
        else:
            return None
        pointer = unquote(pointer)
        if pointer and "/" not in pointer and (anchored := self._declared(document).get("#" + pointer)):
            return Node(anchored, document)
        for step in map(_unescape, pointer.removeprefix("/").split("/") if pointer.strip("/") else ()):
            if isinstance(value, list) and step.isdecimal() and len(step) < 10 and int(step) < len(value):
                value = value[int(step)]
            else:
                value = value.get(step) if isinstance(value, dict) else None
        if not isinstance(value, dict | bool):
            self.dangling.append(as_text(shown(reference)))
            return None
        return Node(value if isinstance(value, dict) else {}, document)

    def _open(self, address: str, base: Document) -> Document | None:
        if not address:
            return base
        key = (base.location, address)
        if key not in self._files:
            document = self._files[key] = self._resolver.open(as_text(address), base)
            if document and document.location not in self._roots:
                name = as_text(shown(address))
                try:
                    root = load(document.data, lambda warning: self.warnings.append(f"{name}: {warning}"))
                except InputError as error:
                    raise type(error)(f"{name}, which it refers to: {error}") from None
                self._roots[document.location] = root
        return self._files[key]

    def _declared(self, document: Document) -> dict[str, Any]:
        """Return the schemas of a file that name themselves with `$id` or `$anchor` (OpenAPI 3.1)."""
        if document.location not in self._names:
            names = self._names[document.location] = {}
            pending, seen = [self._roots[document.location]], set()
            while pending:
                value = pending.pop()
                if isinstance(value, dict | list) and id(value) not in seen:
                    seen.add(id(value))
                    pending += value.values() if isinstance(value, dict) else value
                    for key, prefix in (("$id", ""), ("$anchor", "#")) if isinstance(value, dict) else ():
                        if isinstance(name := value.get(key), str):
                            names[prefix + name] = value
        return self._names[document.location]
