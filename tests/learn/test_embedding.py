import zlib

import numpy as np
import pytest

from tests.learn.records import service, vocabulary
from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.learn.methods import load_model, save_model, train
from wsmeta_rdf.model.concepts import Level
from wsmeta_rdf.model.items import Catalogue

TOPICS = [("drizzle", "hail", "sleet"), ("coins", "loans", "debts")]
ITEMS = Catalogue(tuple(service(word, description=word) for topic in TOPICS for word in topic))
LABELS = {"drizzle": "k1", "hail": "k1", "coins": "k2", "loans": "k2"}
VOCABULARIES = {Level.CATEGORY: vocabulary("k1", "k2")}


class TopicEncoder:
    """Texts of one topic coincide, and any other is unlike all."""

    def __init__(self, name="topics", works=True):
        self.name, self.works = name, works

    def embed(self, texts):
        places = [
            next((i for i, topic in enumerate(TOPICS) if any(word in text for word in topic)), None)
            for text in texts
        ]
        chosen = [
            2 + zlib.crc32(t.encode()) % 382 if p is None else p for p, t in zip(places, texts, strict=True)
        ]
        return np.eye(384, dtype=np.float32)[chosen] if self.works else None


def trained(encoder):
    return save_model(train("default", ITEMS, LABELS, VOCABULARIES, encoder=encoder))


def test_embeddings_carry_a_label_to_a_description_with_no_word_in_common():
    model = load_model(*trained(TopicEncoder()), TopicEncoder())
    for item, expected in ("sleet", "k1"), ("debts", "k2"):
        best = model.explain(ITEMS, LABELS, item)[0]
        assert best.concept == expected
        assert dict(best.evidence)["the meaning of its text"] > 0


@pytest.mark.parametrize(
    ("encoder", "cause"),
    [
        (None, "none is given"),
        (TopicEncoder("other"), "this one is other"),
        (TopicEncoder(works=False), "cannot be"),
    ],
)
def test_a_model_does_not_predict_without_the_embeddings_that_it_was_trained_with(encoder, cause):
    with pytest.raises(UsageError, match=f"trained with the encoder topics, but .*{cause}"):
        load_model(*trained(TopicEncoder()), encoder).predict(ITEMS, {})


def test_an_encoder_that_fails_in_training_is_as_none():
    assert trained(TopicEncoder(works=False)) == trained(None)
