"""Classifying single documents, with no knowledge base."""

from pathlib import Path

from wsmeta_rdf.errors import InputError
from wsmeta_rdf.learn.methods import load_model, train
from wsmeta_rdf.lift.formats import recognise
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.documents import Document
from wsmeta_rdf.model.iris import DEFAULT_BASE, identify, source_iri
from wsmeta_rdf.model.items import Catalogue
from wsmeta_rdf.text.encoder import get_encoder
from wsmeta_rdf.workspace.item_rows import in_order, item_row
from wsmeta_rdf.workspace.model_files import read_model_file
from wsmeta_rdf.workspace.reports import Item


class Classifier:
    """Guesses the concepts in a page or a service description, by a saved model or the starter taxonomies.

    `model` is a file from `wsmeta learn --save`. `encoder` is as for `KnowledgeBase`.
    """

    def __init__(self, model: str | Path | None = None, *, encoder: str | Path | None = None) -> None:
        if model:
            self._model = load_model(*read_model_file(Path(model)), get_encoder(encoder))
        else:
            from wsmeta_rdf.workspace.shipped import starter_concepts

            starters = {level: starter_concepts(level) for level in Level}
            self._model = train("default", Catalogue(), {}, starters, encoder=get_encoder(encoder))
        self._labels = {
            iri: c.label for level in self._model.vocabularies.values() for iri, c in level.items()
        }

    def classify(self, text: str | bytes, name: str = "document") -> list[Item]:
        """Return a document's items, each with its guess. Nothing else is read, so imports are left out."""
        # The byte order mark overrules any encoding that the text declares.
        data = text if isinstance(text, bytes) else text.removeprefix("\ufeff").encode("utf-8-sig", "replace")
        document, source = Document(name, data), source_iri(DEFAULT_BASE, name)
        found = recognise(document, expected=True)
        if found is None:
            raise InputError("it is a schema, with no service or form")
        catalogue = identify(found.lift(document, Resolver(), source).catalogue, source)
        rankings = {
            item: r for ranked in self._model.predict(catalogue, {}).values() for item, r in ranked.items()
        }
        return [
            item_row(place, name, {}, rankings, self._labels.__getitem__) for place in in_order(catalogue)
        ]
