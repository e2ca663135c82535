"""What the reasoner tells people: proofs, inconsistencies and unsatisfiable classes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from wsmeta_rdf.model.terms import Term, Triple, shorten

ASSERTED = "asserted"
_DEEPEST_INDENT = 20  # Or the text of a long chain would grow with the square of its length.
_MOST_SHOWN = 40  # The cause of a clash in a list of 10,000 members includes the whole list.


def _show(triple: Triple) -> str:
    return " ".join(map(shorten, triple))


@dataclass(frozen=True, slots=True)
class Assertion:
    """A premise, and the sources that state it."""

    triple: Triple
    sources: tuple[str, ...]

    def __str__(self) -> str:
        return f"{_show(self.triple)}  [{', '.join(self.sources)}]"


@dataclass(frozen=True, slots=True, eq=False)
class Proof:
    """A triple and the rule that yields it from its premises. A leaf is `asserted` or an axiom."""

    triple: Triple
    rule: str
    premises: tuple["Proof", ...] = field(default=(), repr=False)
    sources: tuple[str, ...] = ()

    def __str__(self) -> str:
        lines = []
        for step, depth, repeated in walk([self]):
            reason = f"asserted in {', '.join(step.sources)}" if step.sources else step.rule
            if repeated and step.premises:
                reason = "proved above"
            indent = "  " * min(depth, _DEEPEST_INDENT) + (f"({depth}) " if depth > _DEEPEST_INDENT else "")
            lines.append(f"{indent}{_show(step.triple)}  [{reason}]")
        return "\n".join(lines)


def walk(proofs: Iterable[Proof]) -> Iterator[tuple[Proof, int, bool]]:
    """Yield each step, its depth, and whether it came before; a repeated step is not entered again."""
    seen: set[Proof] = set()
    stack = [(proof, 0) for proof in proofs][::-1]
    while stack:
        step, depth = stack.pop()
        yield step, depth, step in seen
        if step not in seen:
            seen.add(step)
            stack.extend((premise, depth + 1) for premise in reversed(step.premises))


def assertions(proofs: Iterable[Proof]) -> tuple[Assertion, ...]:
    """Return the asserted triples that some proofs rest on, each once."""
    leaves = (Assertion(step.triple, step.sources) for step, _, _ in walk(proofs) if step.sources)
    return tuple(dict.fromkeys(leaves))


def _with_causes(heading: str, causes: tuple[Assertion, ...]) -> str:
    more = [f"and {len(causes) - _MOST_SHOWN:,} more triples"] if len(causes) > _MOST_SHOWN else []
    return "\n  ".join([heading, *map(str, causes[:_MOST_SHOWN]), *more])


@dataclass(frozen=True, slots=True)
class Inconsistency:
    """One match of a rule that concludes `false`, and the asserted triples that lead to it."""

    rule: str
    message: str
    causes: tuple[Assertion, ...]

    def __str__(self) -> str:
        return _with_causes(f"{self.message} (rule {self.rule})", self.causes)


@dataclass(frozen=True, slots=True)
class Unsatisfiable:
    """A class that can have no member: `rule` would find one inconsistent, given `causes`."""

    concept: Term
    rule: str
    causes: tuple[Assertion, ...]

    def __str__(self) -> str:
        return _with_causes(f"{shorten(self.concept)} can have no members (rule {self.rule})", self.causes)
