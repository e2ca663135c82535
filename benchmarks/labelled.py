"""The public labelled sets as records, with a vocabulary that holds nothing but each label's text."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.data import dataset
from wsmeta_rdf.lift.formats import recognise
from wsmeta_rdf.lift.resolver import Resolver, read_document
from wsmeta_rdf.model.concepts import Concept, Level, Vocabulary
from wsmeta_rdf.model.iris import DEFAULT_BASE, concept_iri, identify, source_iri
from wsmeta_rdf.model.items import Catalogue, Operation, Service
from wsmeta_rdf.model.terms import local_name
from wsmeta_rdf.workspace.shipped import starter_concepts


@dataclass
class Labelled:
    services: list[Service] = field(default_factory=list)
    forms: list[Operation] = field(default_factory=list)
    labels: dict[Level, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    vocabularies: dict[Level, dict[str, Concept]] = field(default_factory=lambda: defaultdict(dict))
    groups: dict[str, str] = field(default_factory=dict)  # Of each service and form: its site or provider.

    def label(self, level: Level, item: str, text: str, iri: str = "") -> None:
        if text:  # An empty label means "not annotated".
            iri = iri or concept_iri(DEFAULT_BASE, level, text)
            self.vocabularies[level].setdefault(iri, Concept(iri, text))
            self.labels[level][item] = iri

    def add_service(self, service: Service, row: dict[str, str]) -> None:
        self.services.append(service)
        self.groups[service.iri] = row["group"]
        self.label(Level.CATEGORY, service.iri, row["label"])

    @property
    def all_labels(self) -> dict[str, str]:
        return {item: concept for level in self.labels.values() for item, concept in level.items()}

    def catalogue(self, members: set[str]) -> Catalogue:
        return Catalogue(
            tuple(service for service in self.services if service.iri in members),
            tuple(form for form in self.forms if form.iri in members),
        )


def starters() -> dict[Level, Vocabulary]:
    return {level: starter_concepts(level) for level in Level}


def table_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def lifted(folder: Path, name: str) -> Catalogue:
    document, source = read_document(folder / name), source_iri(DEFAULT_BASE, name)
    found = recognise(document, expected=True).lift(document, Resolver([folder]), source)
    return identify(found.catalogue, source)


def forms(name: str, fields: bool = True) -> Labelled:
    """Load formasaurus, tel8 or firefox-autofill, without duplicate forms. Buttons are not fields."""
    folder, found = dataset(name), Labelled()
    field_labels = defaultdict(dict)
    for row in table_rows(folder / "fields.tsv") if fields else ():
        if "field_index" in row:
            field_labels[row["page"]][int(row["field_index"])] = row["label"]
        else:
            field_labels[row["page"]][int(row["form_index"]), row["field_name"]] = row["label"]
    pages = defaultdict(dict)
    for row in table_rows(folder / "forms.tsv"):
        if row.get("duplicate") != "1":
            pages[row["page"]][int(row["form_index"])] = row
    for page, rows in pages.items():
        for form in lifted(folder, f"pages/{page}").forms:
            found.label(Level.DOMAIN, form.iri, rows.get(form.position, {}).get("label", ""))
            if form.position in rows or form.position is None:
                labels = field_labels[page]
                for item in form.inputs:
                    text = labels.get(item.position) or labels.get((form.position, item.name), "")
                    found.label(Level.DATATYPE, item.iri, text)
                found.forms.append(form)
                found.groups[form.iri] = next(iter(rows.values()))["site"]
    return found


def sws_tc() -> Labelled:
    """Load the OWL-S files. Their services' names are their file names, which spell concepts: drop them."""
    folder, found = dataset("sws-tc"), Labelled()
    concepts = {
        (r["file"], r["direction"], r["name"]): r["concept"] for r in table_rows(folder / "parameters.tsv")
    }
    for row in table_rows(folder / "labels.tsv"):
        for service in lifted(folder, row["file"]).services[:1]:
            operations = tuple(replace(operation, name="") for operation in service.operations)
            found.add_service(replace(service, name="", operations=operations), row)
            for operation in operations:
                for direction, items in (("input", operation.inputs), ("output", operation.outputs)):
                    for item in items:
                        if concept := concepts.get((row["file"], direction, item.name)):
                            found.label(Level.DATATYPE, item.iri, local_name(concept), concept)
    return found


def jgd() -> Labelled:
    """Load the parameters that SAWSDL annotates with exactly one concept."""
    folder, found = dataset("jgd"), Labelled()
    for file, group in {row["file"]: row["group"] for row in table_rows(folder / "labels.tsv")}.items():
        for service in lifted(folder, file).services[:1]:
            found.add_service(service, {"group": group, "label": ""})
            for item in (item for operation in service.operations for item in operation.parameters):
                if len(item.concepts) == 1:
                    found.label(Level.DATATYPE, item.iri, local_name(item.concepts[0]), item.concepts[0])
    return found


def apis_guru() -> Labelled:
    folder, found = dataset("apis-guru"), Labelled()
    for row in table_rows(folder / "labels.tsv"):
        found.add_service(lifted(folder, row["file"]).services[0], row)
    return found


def programmableweb() -> Labelled:
    """Rows with the same description are one group."""
    found = Labelled()
    for row in table_rows(dataset("programmableweb-50") / "labels.tsv"):
        service = Service(row["name"], description=row["description"], iri=DEFAULT_BASE + row["id"])
        found.add_service(service, row | {"group": row["description"]})
    return found


SETS = {
    "formasaurus": lambda: forms("formasaurus"),
    "firefox-autofill": lambda: forms("firefox-autofill"),
    "tel8": lambda: forms("tel8", fields=False),  # Its field labels are only tidied captions.
    "sws-tc": sws_tc,
    "jgd": jgd,
    "apis-guru": apis_guru,
    "programmableweb-50": programmableweb,
}
