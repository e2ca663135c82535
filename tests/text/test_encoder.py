import shutil
import socket
import subprocess
import sys

import numpy as np
import pytest

from wsmeta_rdf.errors import UsageError
from wsmeta_rdf.text import encoder as module
from wsmeta_rdf.text.encoder import MODEL, Encoder, downloaded, get_encoder
from wsmeta_rdf.text.vector_cache import VectorCache


class Letters:
    """Stands in for the model: a text's vector counts its vowels."""

    def __init__(self):
        self.seen = []

    def token_count(self, text):
        return 2 + len(text.split())

    def embed(self, texts, batch_size):
        self.seen += texts
        return [np.array([0.1 + text.count(vowel) for vowel in "aeiou"]) for text in texts]


@pytest.fixture
def model(monkeypatch):
    fake = Letters()
    monkeypatch.setattr(module, "downloaded", lambda: "folder")
    monkeypatch.setattr(module, "_load", lambda folder: fake)
    return fake


@pytest.fixture
def false_copy(tmp_path):
    (tmp_path / "onnx").mkdir()
    for name in ("tokenizer.json", "tokenizer_config.json", "onnx/model.onnx"):
        (tmp_path / name).write_text("{}")
    return tmp_path


def test_an_argument_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("WSMETA_ENCODER", "none")
    assert get_encoder() is None
    assert get_encoder(MODEL).name == MODEL
    monkeypatch.delenv("WSMETA_ENCODER")
    assert get_encoder().name == MODEL
    assert get_encoder("none") is None


def test_a_folder_that_is_no_model_is_refused(tmp_path, false_copy):
    with pytest.raises(UsageError, match="is no folder"):
        get_encoder(tmp_path / "absent")
    with pytest.raises(UsageError, match=r"lacks tokenizer\.json"):
        get_encoder(false_copy / "onnx")
    with pytest.raises(UsageError, match="cannot be loaded"):
        get_encoder(false_copy).embed(["city"])
    assert get_encoder(false_copy).name.startswith("onnx-")


def test_asking_for_an_encoder_imports_nothing_heavy():
    code = "import sys, wsmeta_rdf.text.encoder as e; e.Encoder().name; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "fastembed", "onnxruntime", "huggingface_hub"} & set(loaded.split())


def test_a_failed_download_is_tried_once_and_names_the_ways_out(monkeypatch, caplog):
    attempts = []

    def unreachable(host, *args, **kwargs):
        attempts.append(host)
        raise socket.gaierror("no network")

    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(socket, "getaddrinfo", unreachable)
    monkeypatch.setattr(module, "downloaded", lambda: None)
    encoder = Encoder()
    assert encoder.embed(["city"]) is None
    assert encoder.embed(["town"]) is None
    assert len(attempts) <= 1
    (warning,) = [record.getMessage() for record in caplog.records if record.name == "wsmeta"]
    assert "--encoder DIR" in warning
    assert "--encoder none" in warning


def test_each_text_is_embedded_once_and_cut_short(model):
    encoder = Encoder()
    rows = encoder.embed(["aa e", "o", "aa e", "u" * 5000, "\ud800"])
    assert rows.dtype == np.float32
    assert np.allclose(np.linalg.norm(rows, axis=1), 1)
    assert rows.argmax(axis=1).tolist()[:4] == [0, 3, 0, 4]
    encoder.embed(["o"])
    assert sorted(model.seen) == ["?", "aa e", "o", "u" * 1000]
    assert encoder.embed([]).shape == (0, 5)


def test_a_cached_run_loads_no_model_and_the_cache_holds_no_text(model, tmp_path, monkeypatch):
    first = Encoder(cache=tmp_path).embed(["secret project", "city"])
    monkeypatch.setattr(module, "_load", lambda folder: pytest.fail("loaded the model"))
    assert (Encoder(cache=tmp_path).embed(["secret project", "city"]) == first).all()
    assert b"secret" not in b"".join(path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("lost", [1, 300, 5000, 20_000])
def test_a_truncated_cache_gives_the_same_vectors(model, tmp_path, lost):
    texts = ["a" * i + "e" for i in range(500)]
    first = Encoder(cache=tmp_path).embed(texts)
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-lost])
    for _ in range(3):  # Damage may come to light only on writing; the next run starts afresh.
        model.seen.clear()
        assert (Encoder(cache=tmp_path).embed(texts) == first).all()
    assert not model.seen


def test_a_cache_that_cannot_be_written_is_no_error(model, tmp_path):
    (tmp_path / "file").write_text("")
    assert Encoder(cache=tmp_path / "file").embed(["city"]).shape == (1, 5)


def test_the_cache_drops_the_oldest_and_keeps_models_apart(tmp_path):
    cache = VectorCache(tmp_path, capacity=2)
    for text in "abc":
        cache.write("model", {text: text.encode()})
    assert cache.read("model", "abc") == {"b": b"b", "c": b"c"}
    assert cache.read("other", "abc") == {}


def test_the_real_model_works_offline(tmp_path):
    if (folder := downloaded()) is None:
        pytest.skip(f"{MODEL} is not in the cache; run `wsmeta learn` once")
    texts = ["physician", "doctor", "freight", "a longer text about something else"]
    rows = Encoder().embed(texts)
    assert rows[0] @ rows[1] > 0.7 > rows[0] @ rows[2]
    copy = get_encoder(shutil.copytree(folder, tmp_path / "copy"))
    assert copy.name == MODEL
    assert all((copy.embed([text])[0] == row).all() for text, row in zip(texts, rows, strict=True))
