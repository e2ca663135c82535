"""The objects of a description, and the `$ref`s between them.

A value of the wrong type reads as an empty one: real descriptions seldom pass their own schema.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.plain_text import squeeze
from wsmeta_rdf.lift.resolver import Resolver, shown
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.syntax.yaml import load


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return squeeze(value) if isinstance(value, str) else ""


def join(texts: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, texts)))


@dataclass(frozen=True, slots=True, eq=False)
class File:
    document: Document
    root: Any
    # Texts and lists by id, once cleaned: thousands of schemas can refer to one of them.
    cleaned: dict[int, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A JSON object, with the file that its references are relative to."""

    fields: dict[str, Any]
    file: File

    def __bool__(self) -> bool:
        return bool(self.fields)

    def __getitem__(self, key: str) -> "Node":
        value = self.fields.get(key)
        return Node(value if isinstance(value, dict) else {}, self.file)

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if not isinstance(value, str):
            return as_text(value)
        if id(value) not in self.file.cleaned:
            self.file.cleaned[id(value)] = squeeze(value)
        return str(self.file.cleaned[id(value)])

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "true", "yes")

    def values(self, key: str) -> list[Any]:
        """Return a list, or a single value as a list of one."""
        value = self.fields.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def texts(self, key: str) -> tuple[str, ...]:
        values = self.fields.get(key)
        if not isinstance(values, list):
            return (text,) if (text := self.text(key)) else ()
        if id(values) not in self.file.cleaned:
            self.file.cleaned[id(values)] = tuple(dict.fromkeys(filter(None, map(as_text, values))))
        return tuple(self.file.cleaned[id(values)])

    def nodes(self, key: str) -> Iterator["Node"]:
        return (Node(value, self.file) for value in self.values(key) if isinstance(value, dict))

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
        self.unread: list[str] = []
        self.dangling: list[str] = []
        self._resolver = resolver
        main = File(document, load(document.data, self.warnings.append))
        self._files: dict[str, File | None] = {document.location: main}
        self._opened: dict[tuple[File, str], File | None] = {}
        self._targets: dict[tuple[File, str], Node | None] = {}
        self._names: dict[File, dict[str, Any]] = {}
        self.root = Node(main.root if isinstance(main.root, dict) else {}, main)

    def target(self, node: Node) -> Node | None:
        """Return what a node's `$ref` points at, or note that it is missing."""
        key = (node.file, node.reference)
        if key not in self._targets:
            self._targets[key] = self._find(node.reference.strip(), node.file)
        return self._targets[key]

    def follow(self, node: Node) -> Node:
        """Return the end of a chain of references, or an empty node."""
        start = node
        for _ in range(limits.MAX_DEPTH):
            if not node.reference:
                return node
            node = self.target(node) or Node({}, node.file)
        self.dangling.append(as_text(shown(start.reference)))
        return Node({}, node.file)

    def _find(self, reference: str, base: File) -> Node | None:
        address, _, pointer = reference.partition("#")
        if address and (value := self._declared(base).get(address)):
            file = base
        elif found := (self._open(address, base) if address else base):
            file, value = found, found.root
        else:
            return None
        pointer = unquote(pointer)
        if pointer and "/" not in pointer and (anchored := self._declared(file).get("#" + pointer)):
            return Node(anchored, file)
        for step in map(_unescape, pointer.removeprefix("/").split("/") if pointer.strip("/") else ()):
            if isinstance(value, list) and step.isdecimal() and len(step) < 10 and int(step) < len(value):
                value = value[int(step)]
            else:
                value = value.get(step) if isinstance(value, dict) else None
        if not isinstance(value, dict | bool):
            self.dangling.append(as_text(shown(reference)))
            return None
        return Node(value if isinstance(value, dict) else {}, file)

    def _open(self, address: str, base: File) -> File | None:
        if (base, address) not in self._opened:
            document = self._resolver.open(as_text(address), base.document)
            self._opened[base, address] = self._load(document, as_text(shown(address))) if document else None
        return self._opened[base, address]

    def _load(self, document: Document, name: str) -> File | None:
        if document.location not in self._files:
            self._files[document.location] = None
            try:
                root = load(document.data, lambda warning: self.warnings.append(f"{name}: {warning}"))
                self._files[document.location] = File(document, root)
            except InputError as error:
                self.unread.append(f"{name} was not loaded: {error}")
        return self._files[document.location]

    def _declared(self, file: File) -> dict[str, Any]:
        """Return the schemas of a file that name themselves with `$id` or `$anchor` (OpenAPI 3.1)."""
        if file not in self._names:
            self._names[file] = {
                prefix + name: value
                for value in _objects(file.root)
                for key, prefix in (("$id", ""), ("$anchor", "#"))
                if isinstance(name := value.get(key), str)
            }
        return self._names[file]


def _objects(root: object) -> Iterator[dict[str, Any]]:
    pending, seen = [root], set()
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list) and id(value) not in seen:
            seen.add(id(value))
            pending += value.values() if isinstance(value, dict) else value
            if isinstance(value, dict):
                yield value
