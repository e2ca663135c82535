"""From a graph of types to the leaf parameters of messages, whatever the schema language.

Types that refer to each other have exponentially many paths. So each message is walked breadth first,
all of them in turns, and a limit cuts the deepest leaves of the largest messages.
"""

from collections import Counter, deque
from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, field, fields, make_dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from wsmeta_rdf.lift import limits
from wsmeta_rdf.model.items import Parameter

Content = TypeVar("Content", bound=Hashable)
_TURN = 100  # Members that a message may visit before the next one's turn. Every message gets one turn.
_LISTED = 5


class Value(NamedTuple):
    """What a simple type says about a leaf."""

    xsd_type: str = ""
    type_name: str = ""
    options: tuple[str, ...] = ()
    description: str = ""


class Member(NamedTuple, Generic[Content]):
    """An element, attribute or part. With neither value nor content, it stands for what is unknown."""

    name: str = ""  # Empty for a wrapper, which is left out of paths.
    value: Value | None = None  # It is a leaf.
    content: Content | None = None  # It has members. A path enters the same content only once.
    required: bool = True
    description: str = ""
    concepts: tuple[str, ...] = ()
    part: str = ""


class Expansion(NamedTuple):
    parameters: tuple[Parameter, ...]  # In document order.
    cut: bool


@dataclass(slots=True)
class _Place:
    """One visit to some members, and what the enclosing ones hand down to them."""

    members: Sequence[Member[Any]]
    path: tuple[str, ...]
    entered: frozenset[Hashable]
    required: bool
    concepts: tuple[str, ...]
    part: str
    inner: dict[int, "_Place"]  # By the index of the member that holds it.
    reach: int = 0  # How many of the members count.


_MembersOf = Callable[[Any], Sequence[Member[Any]]]
# A frozen record takes several times as long to make as one with the same slots that is frozen afterwards,
# and making leaves would be a quarter of all the work.
_Unfrozen = make_dataclass(
    "_Unfrozen", [(f.name, f.type, field(default=f.default)) for f in fields(Parameter)], slots=True
)


def expand(
    messages: Sequence[Sequence[Member[Content]]], members_of: Callable[[Content], Sequence[Member[Content]]]
) -> list[Expansion]:
    """Return the leaves of each message. `members_of` is called for each path, so it should remember."""
    walks: dict[tuple[Member[Content], ...], _Walk] = {}  # Equal messages are walked once.
    chosen = []
    for message in map(tuple, messages):
        if (walk := walks.get(message)) is None:
            walk = walks[message] = _Walk(message, members_of)
        chosen.append(walk)
    uses, pending, budget = Counter(chosen), list(walks.values()), limits.MAX_EXPANSION
    while pending and budget > 0:
        budget -= sum(walk.take_turn() * uses[walk] for walk in pending)
        pending = [walk for walk in pending if not walk.ended]
    results = {walk: walk.result() for walk in uses}
    return [results[walk] for walk in chosen]


def cut_warning(operations: Sequence[str]) -> str:
    return (
        f"the deepest parameters of {some_of(operations)} were left out: the limits are "
        f"{limits.MAX_LEAVES:,} leaves in a message, {limits.MAX_DEPTH} levels, "
        f"and {limits.MAX_EXPANSION:,} elements in a source"
    )


def some_of(names: Sequence[str]) -> str:
    """List names for a warning.

    >>> some_of("abacdefg")
    'a, b, c, d, e and 2 more'
    """
    unique = list(dict.fromkeys(names))
    return ", ".join(unique[:_LISTED]) + (f" and {len(unique) - _LISTED} more" if unique[_LISTED:] else "")


class _Walk:
    def __init__(self, message: Sequence[Member[Any]], members_of: _MembersOf) -> None:
        self.ended = self._cut = False
        self._places = [_Place(message, (), frozenset(), True, (), "", {})]  # The shallowest first.
        self._turns = self._walk(members_of)

    def take_turn(self) -> int:
        steps = next(self._turns)
        self.ended = steps < _TURN
        return steps

    def result(self) -> Expansion:
        self._turns.close()  # Its frame refers to this walk, which would wait for the cycle collector.
        cut = self._cut or not self.ended
        if cut:
            self._drop_repeats()
        parameters: list[Parameter] = []
        _collect(self._places[0], parameters)
        return Expansion(tuple(parameters), cut)

    def _walk(self, members_of: _MembersOf) -> Generator[int, None, None]:
        """Yield the number of members visited in each turn, which in the last is less than a full turn."""
        place, steps, room = self._places[0], 0, limits.MAX_LEAVES
        waiting: deque[tuple[_Place, int]] = deque()
        while room >= 0:
            for index, member in enumerate(place.members):
                if steps == _TURN:
                    yield steps
                    steps = 0
                steps += 1
                if member.value and (room := room - 1) < 0:
                    break
                place.reach = index + 1
                if member.content is not None and member.content not in place.entered:
                    waiting.append((place, index))
            if not waiting or len(waiting[0][0].entered) == limits.MAX_DEPTH:
                break
            outer, index = waiting.popleft()
            place = outer.inner[index] = _enter(outer, outer.members[index], members_of)
            self._places.append(place)
        self._cut = room < 0 or bool(waiting)
        yield min(steps, _TURN - 1)

    def _drop_repeats(self) -> None:
        """A tangle of a few hundred declarations fills any limit with copies of them. Keep only the first."""
        seen, repeats = set(), 0
        for place in self._places:
            for index in range(place.reach):
                member = place.members[index]
                repeats += bool(member.value) and id(member) in seen
                seen.add(id(member))
                if repeats > limits.MAX_REPEATS_IF_CUT:
                    place.reach = index
                    break


def _enter(outer: _Place, member: Member[Any], members_of: _MembersOf) -> _Place:
    members = members_of(member.content)
    return _Place(
        members,
        (*outer.path, member.name) if member.name else outer.path,
        outer.entered | {member.content},
        outer.required and member.required,
        # The concept of a whole describes a member only if that member is all there is to it.
        (member.concepts or outer.concepts) if len(members) == 1 and not member.value else (),
        outer.part or member.part,
        {},
    )


def _collect(place: _Place, parameters: list[Parameter]) -> None:
    path, inner = place.path, place.inner
    for index, (name, value, _, required, description, concepts, part) in enumerate(
        place.members[: place.reach]
    ):
        if value:
            xsd_type, type_name, options, prose = value
            leaf = _Unfrozen(name, len(parameters), path, xsd_type, type_name, place.part or part)
            leaf.description = description or prose
            leaf.options = options
            leaf.required = required and place.required
            leaf.concepts = concepts or place.concepts
            leaf.__class__ = Parameter
            parameters.append(leaf)
        if index in inner:
            _collect(inner[index], parameters)
