"""Correspondences between the terms of two vocabularies."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Correspondence:
    subject: str
    predicate: str
    object: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class MappingSet:
    correspondences: tuple[Correspondence, ...] = ()
