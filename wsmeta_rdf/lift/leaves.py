"""From a graph of types to the leaf parameters of messages, whatever the schema language.

Types that refer to each other have exponentially many paths. So each message is walked breadth first,
all of them in turns, and a limit cuts the deepest leaves of the largest messages.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from wsmeta_rdf.lift import limits
from wsmeta_rdf.model.items import Parameter

Content = TypeVar("Content", bound=Hashable)
_TURN = 100  # Members that a message may visit before the next one's turn. Every message gets one turn.
_LISTED = 5


@dataclass(frozen=True, slots=True)
class Value:
    """What a simple type says about a leaf."""

    xsd_type: str = ""
    type_name: str = ""
    options: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True, slots=True)
class Member(Generic[Content]):
    """An element, attribute or part. With neither value nor content, it stands for content that is unknown."""

    name: str = ""  # Empty for a wrapper, which is left out of paths.
    value: Value | None = None  # It is a leaf.
    content: Content | None = None  # It has members. A path enters the same content only once.
    required: bool = True
    description: str = ""
    concepts: tuple[str, ...] = ()
    part: str = ""


@dataclass(frozen=True, slots=True)
class Expansion:
    parameters: tuple[Parameter, ...]  # In document order.
    cut: bool


class _Place(NamedTuple):
    """What the enclosing members hand down."""

    order: tuple[int, ...] = ()
    path: tuple[str, ...] = ()
    entered: tuple[Hashable, ...] = ()
    required: bool = True
    concepts: tuple[str, ...] = ()
    part: str = ""


def expand(
    messages: Sequence[Sequence[Member[Content]]], members_of: Callable[[Content], Sequence[Member[Content]]]
) -> list[Expansion]:
    """Return the leaves of each message. `members_of` is called for each path, so it should remember."""
    walks = [_Walk(message, members_of) for message in messages]
    pending, budget = walks, limits.MAX_EXPANSION
    while pending and budget > 0:
        budget -= sum(walk.take_turn() for walk in pending)
        pending = [walk for walk in pending if not walk.ended]
    return [walk.result() for walk in walks]


def cut_warning(operations: Sequence[str]) -> str:
    return (
        f"the deepest parameters of {some_of(operations)} were left out: the limits are {limits.MAX_LEAVES:,} "
        f"leaves in a message, {limits.MAX_DEPTH} levels, and {limits.MAX_EXPANSION:,} elements in a source"
    )


def some_of(names: Sequence[str]) -> str:
    """List names for a warning.

    >>> some_of("abacdefg")
    'a, b, c, d, e and 2 more'
    """
    unique = list(dict.fromkeys(names))
    return ", ".join(unique[:_LISTED]) + (f" and {len(unique) - _LISTED} more" if unique[_LISTED:] else "")


class _Walk:
    def __init__(
        self, message: Sequence[Member[Any]], members_of: Callable[[Any], Sequence[Member[Any]]]
    ) -> None:
        self.ended = self._cut = False
        self._found: list[tuple[tuple[int, ...], _Place, Member[Any], Value, tuple[str, ...]]] = []
        self._steps = self._walk(message, members_of)

    def take_turn(self) -> int:
        steps = sum(islice(self._steps, _TURN))
        self.ended = steps < _TURN
        return steps

    def result(self) -> Expansion:
        self._found.sort(key=itemgetter(0))
        parameters = tuple(
            Parameter(
                member.name,
                position,
                place.path,
                value.xsd_type,
                value.type_name,
                place.part or member.part,
                description=member.description or value.description,
                options=value.options,
                required=place.required and member.required,
                concepts=concepts,
            )
            for position, (_, place, member, value, concepts) in enumerate(self._found)
        )
        return Expansion(parameters, self._cut or any(self._steps))

    def _walk(
        self, message: Sequence[Member[Any]], members_of: Callable[[Any], Sequence[Member[Any]]]
    ) -> Iterator[int]:
        """Yield 1 before each member is visited."""
        places = deque([_Place()])
        while places:
            place = places.popleft()
            members = members_of(place.entered[-1]) if place.entered else message
            # The concept of a whole describes a member only if that member is all there is to it.
            inherited = place.concepts if len(members) == 1 else ()
            for index, member in enumerate(members):
                yield 1
                order, concepts = (*place.order, index), member.concepts or inherited
                if member.content in place.entered:
                    continue
                if member.value:
                    if len(self._found) == limits.MAX_LEAVES:
                        self._cut = True
                        return
                    self._found.append((order, place, member, member.value, concepts))
                if member.content is None:
                    continue
                if len(place.entered) == limits.MAX_DEPTH:
                    self._cut = True
                    continue
                places.append(
                    _Place(
                        order,
                        (*place.path, member.name) if member.name else place.path,
                        (*place.entered, member.content),
                        place.required and member.required,
                        () if member.value else concepts,
                        place.part or member.part,
                    )
                )
