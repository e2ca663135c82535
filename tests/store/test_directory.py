import json
import logging
import os
import signal
import subprocess
import sys
import threading

import pytest

from wsmeta_rdf.errors import StoreError
from wsmeta_rdf.model.namespaces import WSMETA
from wsmeta_rdf.store import directory, loader, store
from wsmeta_rdf.store.directory import Directory
from wsmeta_rdf.store.graphs import META


def triple(value):
    return f'<urn:s> <urn:p> "{value}" .\n'.encode()


@pytest.fixture
def folder(tmp_path):
    found = Directory(tmp_path / "kb")
    with found.write() as draft:
        draft.add("urn:g", triple("first"))
    return found


def test_a_write_that_fails_changes_nothing(folder):
    with pytest.raises(ZeroDivisionError), folder.write() as draft:
        draft.drop(["urn:g"])
        raise ZeroDivisionError
    assert folder.read().dump("urn:g") == triple("first")
    assert len(list((folder.path / "generations").iterdir())) == 1


def test_a_killed_write_changes_nothing_and_can_be_repeated(folder):
    script = f"""
import os, pathlib, signal
from wsmeta_rdf.store.directory import Directory
with Directory(pathlib.Path({str(folder.path)!r})).write() as draft:
    draft.drop(["urn:g"])
    draft.oxigraph.flush()
    os.kill(os.getpid(), signal.SIGKILL)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert folder.read().dump("urn:g") == triple("first")
    with folder.write() as draft:
        draft.drop(["urn:g"])
    assert folder.read().dump("urn:g") == b""


def test_a_reader_keeps_its_state_while_others_write_and_it_is_deleted_afterwards(folder):
    reader = folder.read()
    for value in ("second", "third"):
        with folder.write() as draft:
            draft.drop(["urn:g"])
            draft.add("urn:g", triple(value))
    assert (reader.dump("urn:g"), folder.read().dump("urn:g")) == (triple("first"), triple("third"))
    del reader
    with folder.write():
        pass
    assert len(list((folder.path / "generations").iterdir())) == 1


def test_a_second_writer_says_who_holds_the_lock_and_waits_its_turn(folder, caplog):
    waiting = threading.Event()

    def second():
        with folder.write() as draft:
            draft.add("urn:g", triple("second"))

    caplog.handler.addFilter(lambda _: waiting.set() or True)
    with caplog.at_level(logging.WARNING), folder.write() as draft:
        thread = threading.Thread(target=second)
        thread.start()
        assert waiting.wait(30)
        draft.add("urn:g", triple("held"))
    thread.join()
    assert f"process {os.getpid()} is writing" in caplog.text
    assert folder.read().size(["urn:g"]) == 3


def test_a_writer_gives_up_on_a_lock_that_is_never_released(folder, monkeypatch):
    monkeypatch.setattr(directory, "LOCK_WAIT_SECONDS", 0)
    with folder.write(), pytest.raises(StoreError, match="try again"), folder.write():
        pass


def test_a_newer_format_is_refused_and_left_untouched(folder):
    (folder.path / "current.json").write_text(json.dumps({"format": 99}))
    before = sorted((path, path.stat().st_mtime_ns) for path in folder.path.rglob("*"))
    with pytest.raises(StoreError, match="format 99"):
        folder.read()
    with pytest.raises(StoreError, match="upgrade wsmeta"), folder.write():
        pass
    assert sorted((path, path.stat().st_mtime_ns) for path in folder.path.rglob("*")) == before


def test_a_store_that_has_lost_its_pointer_is_not_overwritten(folder):
    with folder.write() as draft:
        draft.add("urn:g", triple("second"))
    (folder.path / "current.json").unlink()
    with pytest.raises(StoreError, match="is missing"), folder.write():
        pass
    assert (folder.path / "generations" / "2" / "store").is_dir()


def test_a_folder_that_holds_other_things_is_never_made_a_knowledge_base(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "thesis.txt").touch()
    with pytest.raises(StoreError, match="holds something else"), Directory(tmp_path).write():
        pass
    assert [path.name for path in tmp_path.rglob("*")] == ["files", "thesis.txt"]


def test_a_file_is_kept_for_as_long_as_the_meta_graph_mentions_it(folder):
    with folder.write() as draft:
        kept = draft.files.put(b"bytes")
        draft.set_meta("urn:s", WSMETA + "content", f"<{kept}>")
    assert folder.read().files.get(kept) == b"bytes"
    with folder.write() as draft:
        draft.forget(META, ["urn:s"])
    assert not list((folder.path / "files").iterdir())


def test_dropping_most_of_a_store_keeps_the_rest_with_its_blank_nodes(folder, monkeypatch):
    monkeypatch.setattr(store, "_COPY_FROM", 10)
    with folder.write() as draft:
        draft.add("urn:large", b"".join(map(triple, range(5000))))
        draft.add("urn:blank", b"_:kept <urn:p> <urn:o> .\n")
    with folder.write() as draft:
        draft.drop(["urn:large"])
    reader = folder.read()
    assert reader.graphs() == ["urn:blank", "urn:g"]
    assert reader.dump("urn:blank") == b"_:kept <urn:p> <urn:o> .\n"


def test_many_small_writes_do_not_pile_up_files(folder):
    for value in range(30):
        with folder.write() as draft:
            draft.add("urn:g", triple(value))
    assert folder.read().size(["urn:g"]) == 31
    assert len(list(folder.path.rglob("*.sst"))) < 200


def test_batches_that_load_in_the_background_all_land_or_fail_the_write(folder, monkeypatch):
    monkeypatch.setattr(loader, "_FIRST_BYTES", 70_000)
    many = b"".join(map(triple, range(10_000)))
    with folder.write() as draft:
        draft.add("urn:many", many)
    assert folder.read().size(["urn:many"]) == 10_000
    with pytest.raises(SyntaxError), folder.write() as draft:
        draft.add("urn:more", b"<no iri> <urn:p> <urn:o> .\n" + many)
    assert folder.read().graphs() == ["urn:g", "urn:many"]
