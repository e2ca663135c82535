"""Rebuild the package's table of synonym sets from WordNet 3.0.

    apt-get install wordnet-base
    python scripts/build_synonyms.py /usr/share/wordnet wsmeta_rdf/text/wordnet

The table has one set to a line, in lower case, with its members sorted and separated by spaces and
`_` inside a phrase. Sets of one word are left out. The input's format is in `man 5 wndb`.
"""

import argparse
import re
from pathlib import Path

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
POSITION_MARKER = re.compile(r"\((a|p|ip)\)$")  # Where an adjective may stand: "galore(ip)".


def build(wordnet: Path, out: Path) -> None:
    sets, licence = set(), []
    for part in PARTS_OF_SPEECH:
        lines = (wordnet / f"data.{part}").read_text("ascii").splitlines()
        # Every data file opens with the licence, on indented and numbered lines.
        licence = [line.strip().partition(" ")[2] for line in lines if line.startswith(" ")]
        for line in lines[len(licence) :]:
            _offset, _file, _type, count, *rest = line.split()
            members = {POSITION_MARKER.sub("", word).lower() for word in rest[: 2 * int(count, 16) : 2]}
            if len(members) > 1:
                sets.add(" ".join(sorted(members)))
    for name, lines in (("synsets.txt", sorted(sets)), ("LICENSE", licence)):
        (out / name).write_text("\n".join(lines) + "\n", "ascii", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuild the table of synonym sets.")
    parser.add_argument("wordnet", type=Path, help="the folder that holds data.noun")
    parser.add_argument("out", type=Path, help="where to write synsets.txt and LICENSE")
    build(**vars(parser.parse_args()))
