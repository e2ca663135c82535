"""The OWL 2 RL closure of some sources."""

from collections.abc import Mapping
from dataclasses import dataclass

from wsmeta_rdf.model.terms import NTriples, Triple, from_ntriples, to_ntriples
from wsmeta_rdf.reason.findings import Inconsistency, Proof, Unsatisfiable


@dataclass(frozen=True)
class Closure:
    _premises: list[Triple]
    _conclusions: list[Triple]
    inconsistencies: tuple[Inconsistency, ...]

    @property
    def asserted(self) -> int:
        return len(self._premises)

    def count(self, trivial: bool = False) -> int:
        return self.conclusions(trivial).count(b"\n")

    def conclusions(self, trivial: bool = False) -> NTriples:
        return to_ntriples(t for t in self._conclusions if trivial or t[0] != t[2])

    def premises(self) -> NTriples:
        return to_ntriples(self._premises)

    def unsatisfiable(self) -> tuple[Unsatisfiable, ...]:
        return ()

    def prove(self, triple: Triple) -> Proof | None:
        return Proof(triple, "asserted") if triple in self._premises else None


def close(premises: Mapping[str, NTriples], engine: str = "numpy") -> Closure:
    from wsmeta_rdf.reason.reference import run_owlrl

    given = dict.fromkeys(from_ntriples(b"".join(premises.values())))
    triples, errors = run_owlrl(given)
    found = [t for t in triples if t not in given and t[0][0] != '"' and t[1][0] == "<"]
    return Closure(list(given), found, tuple(Inconsistency("owlrl", error, ()) for error in errors))
