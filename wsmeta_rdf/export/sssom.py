"""SSSOM/TSV with its metadata embedded."""

import re
import uuid
from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

import yaml

from wsmeta_rdf.model import mappings
from wsmeta_rdf.model.mappings import SEMAPV, UNDEFINED, Correspondence, Extension, MappingSet, Slots
from wsmeta_rdf.model.namespaces import PREFIXES, SSSOM
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.syntax.rdf_repair import WHOLE_IRI
from wsmeta_rdf.syntax.table import looks_like_formula, write_table

_REQUIRED = ("subject_id", "predicate_id", "object_id", "mapping_justification")
# sssom-py drops a row whose local name is not ASCII, and percent-encoding would make it another IRI.
# So the namespace takes all up to the last such character.
_NEVER_LOCAL = re.compile(r".*[^\x00-\x7f]")
_SINCE_1_1 = re.compile(
    "record_id|predicate_type|cardinality_scope|mapping_tool_id|review_date|reviewer_agreement"
    "|mapping_set_confidence"
)
_JUSTIFICATIONS = (
    "MappingReview|ManualMappingCuration|LogicalReasoning|MappingChaining|MappingInversion|(Lexical|Composite"
    "|Unspecified|Structural|InstanceBased|BackgroundKnowledgeBased|(Semantic|Lexical)SimilarityThreshold)Matching"
)
_ENTITY_TYPES = (
    "owl (class|(object|data|annotation) property|named individual)|skos concept|rdf property"
    "|rdfs (resource|class|literal|datatype)|composed entity expression"
)
_FRACTION = r"0(\.\d*)?|1(\.0*)?|\.\d+|\d(\.\d+)?[eE]-0*[1-9]\d*"
_ALLOWED = {
    **dict.fromkeys(mappings.REFERENCES, f"({WHOLE_IRI.pattern})\\S*"),
    **dict.fromkeys(("license", "mapping_provider", "see_also", "issue_tracker"), r"[A-Za-z][\w+.-]*:\S+"),
    **dict.fromkeys(("mapping_set_id", "mapping_set_source"), r"[A-Za-z][\w+.-]*:\S+"),
    **dict.fromkeys(("mapping_date", "publication_date", "review_date"), r"\d{4}-\d\d-\d\d"),
    **dict.fromkeys(("subject_type", "object_type", "predicate_type"), _ENTITY_TYPES),
    **dict.fromkeys(("similarity_score", "mapping_set_confidence"), _FRACTION),
    "reviewer_agreement": f"-?({_FRACTION})",
    "mapping_cardinality": "[01n]:[01n]",
    "mapping_justification": f"{SEMAPV}({_JUSTIFICATIONS})",
}


def write_sssom(sets: Sequence[MappingSet]) -> tuple[bytes, tuple[str, ...]]:
    """Return one file for all the sets, and a warning for each kind of thing that it cannot hold."""
    merged, warnings = mappings.merge(sets)
    writer = _Writer(merged)
    rows = [row for one in merged.correspondences if (row := writer.row(one))]
    metadata = writer.named(merged.slots)
    used = {*_REQUIRED, *(name for row in rows for name in row)}
    columns = [name for name in mappings.ROW_SLOTS if name in used] + sorted(used - {*mappings.ROW_SLOTS})
    cells = [[_cell(name, row.get(name, [])) for name in columns] for row in rows]
    if formulas := sum(looks_like_formula(cell) for row in cells for cell in row):
        writer.notes["cells that a spreadsheet would run as formulas, written after an apostrophe"] = formulas
    table = write_table(columns, cells, "\t")
    if any(map(_SINCE_1_1.fullmatch, used | set(metadata))):
        metadata["sssom_version"] = ["1.1"]
    metadata.setdefault("mapping_set_id", [f"{SSSOM}mappings/{uuid.uuid5(uuid.NAMESPACE_URL, table)}"])
    metadata.setdefault("license", [SSSOM + "license/unspecified"])
    block = yaml.safe_dump(writer.header(metadata), sort_keys=False, allow_unicode=True, width=1 << 30)
    # The mark by which a folder walk knows our exports. sssom-py takes no comment on a line of its own.
    block = block.replace("\n", " # wsmeta:Export\n", 1)
    warnings += [f"{note}: {count}" for note, count in writer.notes.items()]
    return ("".join(f"#{line}\n" for line in block.split("\n")[:-1]) + table).encode(), tuple(warnings)


def _cell(name: str, parts: list[str]) -> str:
    escaped = (re.sub(r"\||\\(?=[\\|]|\Z)", r"\\\g<0>", part) for part in parts)
    return "|".join(escaped if name in mappings.MULTIVALUED else parts)


class _Writer:
    def __init__(self, merged: MappingSet) -> None:
        self.notes: Counter[str] = Counter()
        self.prefixes = dict(mappings.BUILT_IN_PREFIXES)
        self.by_namespace = {namespace: prefix for prefix, namespace in self.prefixes.items()}
        for prefix, namespace in merged.prefixes:
            if self.prefixes.get(prefix) != namespace and WHOLE_IRI.match(namespace):
                self._declare(prefix, namespace)
        self.extensions: dict[str, Extension] = {}
        for extension in merged.extensions:
            self._define(extension)

    def row(self, one: Correspondence) -> dict[str, list[str]] | None:
        if any(name in mappings.EXPRESSION.values() for name, _ in one.slots):
            self.notes[
                "correspondences with a complex EDOAL expression, which SSSOM cannot hold, left out"
            ] += 1
            return None
        row = self.named(one.slots)
        row.setdefault("mapping_justification", ["semapv:UnspecifiedMatching"])
        for name, entity in zip(_REQUIRED, (one.subject, one.predicate, one.object), strict=False):
            row[name] = [self._curie(entity)] if entity else []
        if one.negated:
            row["predicate_modifier"] = ["Not"]
        if one.confidence is not None:
            row["confidence"] = [repr(bounded := min(max(float(one.confidence), 0.0), 1.0))]
            if bounded != one.confidence:
                self.notes["confidences outside 0 to 1, written as the nearer of the two"] += 1
        return row

    def named(self, slots: Slots) -> dict[str, list[str]]:
        """Return the values under the names that the file will use."""
        named: dict[str, list[str]] = {}
        for key, value in slots:
            repeated = key in named and key not in mappings.MULTIVALUED
            if ":" not in key and (repeated or not re.fullmatch(_ALLOWED.get(key, "(?s).*"), value)):
                self.notes[f"values that SSSOM does not allow in {key}, moved to ext_{key}"] += 1
                key = f"{UNDEFINED}ext_{key}"
            refers = key in mappings.REFERENCES
            if ":" in key:
                extension = self._define(Extension(_slot_name(key), key))
                key, refers = extension.name, extension.holds_references() and bool(WHOLE_IRI.match(value))
            named.setdefault(key, []).append(self._curie(value) if refers else value)
        return named

    def header(self, metadata: dict[str, list[str]]) -> dict[str, Any]:
        definitions = [
            {"slot_name": one.name, "property": self._curie(one.property)}
            | ({"type_hint": self._curie(one.type_hint)} if WHOLE_IRI.match(one.type_hint) else {})
            for one in self.extensions.values()
            if one.type_hint or not one.property.startswith(UNDEFINED)
        ]
        header: dict[str, Any] = {"curie_map": dict(sorted(self.prefixes.items()))}
        for name in dict.fromkeys((*mappings.SET_SLOTS, *metadata)):
            if parts := metadata.get(name):
                header[name] = parts if name in mappings.MULTIVALUED or len(parts) > 1 else parts[0]
        for name in {"mapping_set_confidence"} & header.keys():
            header[name] = float(header[name])
        return header | ({"extension_definitions": definitions} if definitions else {})

    def _define(self, extension: Extension) -> Extension:
        if extension.property not in self.extensions:
            taken = {*mappings.ROW_SLOTS, *mappings.SET_SLOTS, "curie_map", "extension_definitions"}
            name = _unused(extension.name, taken | {one.name.casefold() for one in self.extensions.values()})
            self.extensions[extension.property] = Extension(name, extension.property, extension.type_hint)
        return self.extensions[extension.property]

    def _declare(self, prefix: str, namespace: str) -> None:
        if namespace not in self.by_namespace:
            prefix = _unused(prefix, {name.casefold() for name in self.prefixes})
            self.prefixes[prefix], self.by_namespace[namespace] = namespace, prefix

    def _curie(self, entity: str) -> str:
        """Use the longest declared namespace, or else declare one."""
        least = found.end() if (found := _NEVER_LOCAL.match(entity)) else 1
        end = next((n for n in range(len(entity), least - 1, -1) if entity[:n] in self.by_namespace), 0)
        if not end:
            end = max(least, *(entity.rfind(mark) + 1 for mark in "#/:"))
            end = len(entity) if entity[:end].endswith("//") else end
            known = [prefix for prefix, namespace in PREFIXES.items() if namespace == entity[:end]]
            words = re.findall(r"[A-Za-z][A-Za-z0-9]*", re.sub(r"\.\w+[#/]$", "", entity[:end]))
            self._declare((known or words or ["ns"])[-1], entity[:end])
        return f"{self.by_namespace[entity[:end]]}:{entity[end:]}"


def _slot_name(key: str) -> str:
    if key.startswith(UNDEFINED):
        return unquote(key.removeprefix(UNDEFINED))
    return "ext_" + re.sub(r"\W", "_", local_name(key), flags=re.ASCII).lower()


def _unused(name: str, taken: set[str]) -> str:
    """Case does not tell names apart in a table."""
    candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)
