from pathlib import Path

import pytest

from scripts.build_synonyms import build
from wsmeta_rdf import text
from wsmeta_rdf.text.synonyms import synonyms

SHIPPED = Path(text.__file__).parent / "wordnet"
DEBIAN = Path("/usr/share/wordnet")


def test_every_sense_counts_but_synonymy_is_not_transitive():
    assert {"automobile", "railcar", "gondola", "cable car"} <= synonyms("Car")
    assert synonyms("automobile") == {"auto", "car", "machine", "motorcar"}


@pytest.mark.parametrize("word", ["", "zqxjk", "郵便"])
def test_an_unknown_word_has_none(word):
    assert synonyms(word) == frozenset()


def test_the_builder_reads_hexadecimal_counts_and_drops_markers_and_lone_words(tmp_path):
    many = " ".join(f"w{i} 0" for i in range(10))
    for part, line in {
        "noun": "00000001 06 n 02 Zip_code 0 postcode 1 000 | a gloss",
        "verb": f"00000001 29 v 0a {many} 000 | ten words",
        "adj": "00000001 00 s 02 galore(ip) 0 abounding 0 000 | a gloss",
        "adv": "00000001 02 r 02 AD 0 ad 0 000 | one word",
    }.items():
        (tmp_path / f"data.{part}").write_text(f"  1 Terms.  \n  2   \n{line}\n")
    build(tmp_path, tmp_path)
    table = (tmp_path / "synsets.txt").read_text().splitlines()
    assert table == ["abounding galore", "postcode zip_code", "w0 w1 w2 w3 w4 w5 w6 w7 w8 w9"]
    assert (tmp_path / "LICENSE").read_text() == "Terms.\n\n"


@pytest.mark.skipif(not DEBIAN.is_dir(), reason="Debian's wordnet-base is not installed")
def test_the_shipped_table_is_what_the_script_builds(tmp_path):
    build(DEBIAN, tmp_path)
    for name in ("synsets.txt", "LICENSE"):
        assert (tmp_path / name).read_bytes() == (SHIPPED / name).read_bytes()
