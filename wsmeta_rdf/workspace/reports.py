"""What the methods of `KnowledgeBase` return."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import ClassVar

from wsmeta_rdf.model.concepts import Level


@dataclass(frozen=True, slots=True)
class Note:
    """A failure or a warning about one file."""

    source: str
    message: str

    def __str__(self) -> str:
        return f"{self.source}: {self.message}"


@dataclass(frozen=True, slots=True)
class Ingested:
    """The paths of the sources by what happened to them. Every file that is not in `failures` is fine."""

    added: tuple[str, ...]
    updated: tuple[str, ...]
    unchanged: tuple[str, ...]
    drawn_in: int  # Files that are no sources of their own, but that sources use.
    passed_over: int
    failures: tuple[Note, ...]
    warnings: tuple[Note, ...]

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(sorted(self.added + self.updated + self.unchanged))


@dataclass(frozen=True, slots=True)
class Labelled:
    items: int
    rejections: int
    mappings: int
    new_concepts: tuple[str, ...]  # Their labels.
    started: tuple[Level, ...]  # The levels whose vocabulary these labels have just become.


@dataclass(frozen=True, slots=True)
class Learned:
    methods: Mapping[Level, str]
    labels: Mapping[Level, int]
    predictions: Mapping[Level, int]


@dataclass(frozen=True, slots=True)
class Coverage:
    """How the items of one level are annotated in an export. The weak ones have no concept there."""

    given: int
    guessed: int
    weak: int


@dataclass(frozen=True, slots=True)
class Exported:
    path: Path
    counts: Mapping[str, int]
    coverage: Mapping[Level, Coverage]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Annotated:
    ingested: Ingested
    labelled: Labelled | None
    learned: Learned
    exported: Exported


@dataclass(frozen=True, slots=True)
class Status:
    sources: int
    services: int
    operations: int
    inputs: int
    outputs: int
    forms: int
    fields: int
    classes: int
    properties: int
    mappings: int
    labels: int
    unapplied_labels: int
    predictions: int
    alignments: int
    vocabularies: Mapping[str, str]  # Each level's basis: "starter", "labels" or "set".
    closure: str  # "none", "current" or "stale"
    base: str
    format: int


class ItemLevel(StrEnum):
    SERVICE = "service"
    OPERATION = "operation"
    PARAMETER = "parameter"
    FORM = "form"
    FIELD = "field"


@dataclass(frozen=True, slots=True)
class Item:
    iri: str
    level: str
    source: str
    parent: str | None
    name: str
    position: int | None
    label: str | None
    concept: str | None
    confidence: float | None
    origin: str | None
    alternatives: tuple[str, ...]
    cluster: str | None
    path: str | None  # A parameter's enclosing elements and its name, joined by "/".
    direction: str | None
    caption: str | None


@dataclass(frozen=True, slots=True)
class Question:
    """A row of a review sheet. A person fills in its `verdict` or its `label`."""

    COLUMNS: ClassVar = (
        *("name", "context", "suggestion", "confidence", "verdict", "label"),
        *("alternatives", "level", "source", "iri"),
    )

    name: str
    context: str
    suggestion: str | None
    confidence: float | None
    alternatives: tuple[str, ...]
    level: str
    source: str
    iri: str

    def cells(self) -> dict[str, object]:
        return {column: getattr(self, column, None) for column in self.COLUMNS}


@dataclass(frozen=True, slots=True)
class Evidence:
    """One reason for, or with a negative weight against, a concept that an item may have."""

    label: str
    confidence: float
    evidence: str
    weight: float
