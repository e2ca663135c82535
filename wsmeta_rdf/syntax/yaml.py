"""YAML and JSON to dicts, lists, text, booleans and None.

Only `true`, `false` and `null` are special, as in YAML 1.2: `on`, `NO` and dates are text. So are
keys, and numbers, which keeps a version such as 1.10 as it was written.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import yaml

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.syntax.encoding import decode

MAX_NESTING = 500
MAX_ALIASED = 10_000_000  # The nodes that the aliases of one file stand for.

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # PyYAML can be built without libyaml.
_CONSTANTS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# Pasted text holds control characters, which libyaml refuses; separators that end a line only in YAML 1.1;
# and no-break spaces, which look like indentation.
_STRAY = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\u2028\u2029\ufffe\uffff]")
_COMMENT_LINE = re.compile(r"^[ \t]*+//.*", re.MULTILINE)  # Editors allow them in JSON.

Warn = Callable[[str], None]


def load(data: bytes, warn: Warn) -> Any:
    """Read one YAML or JSON document. An alias is the same object as its anchor, not a copy.

    >>> load(b"on: [NO, 1.10, true, ~]", print)
    {'on': ['NO', '1.10', True, None]}
    """
    text = decode(data).lstrip("\ufeff")
    if not text.lstrip().startswith(("{", "[", "//")):
        return _load_yaml(text, warn)
    text = _COMMENT_LINE.sub("", text)
    try:
        return _load_json(text, warn)
    except json.JSONDecodeError as error:
        try:
            return _load_yaml(text, warn)  # Flow style, of which JSON with trailing commas is a case.
        except LimitError:
            raise
        except InputError:
            raise InputError(
                f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}); correct it there"
            ) from None


def _repeated(key: str) -> str:
    return f"the key {key[:80]!r} is repeated in one mapping; only its last value was read"


def _too_deep() -> LimitError:
    return LimitError(f"it nests deeper than the limit of {MAX_NESTING} levels; flatten it with references")


def _load_json(text: str, warn: Warn) -> Any:
    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        for key, value in pairs if len(found) < len(pairs) else ():
            if found[key] is not value:
                warn(_repeated(key))
        return found

    try:
        root = json.loads(
            text, object_pairs_hook=mapping, parse_int=str, parse_float=str, parse_constant=str, strict=False
        )
    except RecursionError:
        raise _too_deep() from None
    level: list[Any] = [[root]]
    for _ in range(MAX_NESTING + 1):
        children = (child for node in level for child in (node.values() if type(node) is dict else node))
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return root
    raise _too_deep()


def _load_yaml(text: str, warn: Warn) -> Any:
    parser = _PARSER(_STRAY.sub(" ", text))
    try:
        documents = [document for document in _compose(parser.get_event, warn) if document is not None]
    except (yaml.YAMLError, UnicodeDecodeError) as error:  # The second, from %-escapes in a tag.
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a tag is not UTF-8")
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        if mark and "\t" in "".join(text.split("\n")[mark.line : mark.line + 1])[: mark.column + 1]:
            problem = "a tab where YAML needs spaces"
        raise InputError(f"{place}not valid YAML ({problem}); correct it there") from None
    finally:
        parser.dispose()
    if len(documents) > 1:
        raise InputError(f"it holds {len(documents)} YAML documents; split it at each `---`")
    return documents[0] if documents else None


@dataclass(slots=True)
class _Open:
    """A mapping or sequence whose end has not come yet."""

    node: Any
    anchor: str | None = None
    start: int = 0  # How many nodes came before it, with aliases expanded.
    key: str | None = None


def _compose(next_event: Callable[[], Any], warn: Warn) -> list[Any]:
    """Build the documents from events. PyYAML's own composer recurses in C, and crashes on deep nesting."""
    top = _Open([])
    stack: list[_Open] = []
    anchors: dict[str, tuple[Any, int]] = {}
    nodes = aliased = 0
    while (kind := type(event := next_event())) is not yaml.StreamEndEvent:
        if kind is yaml.ScalarEvent:
            value = event.value
            is_key = top.key is None and type(top.node) is dict
            if value in _CONSTANTS and event.implicit[0] and not is_key:
                value = _CONSTANTS[value]
            nodes += 1
            if event.anchor:
                anchors[event.anchor] = (value, 1)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            stack.append(top)
            if len(stack) > MAX_NESTING:
                raise _too_deep()
            top = _Open({} if kind is yaml.MappingStartEvent else [], event.anchor, nodes)
            nodes += 1
            if top.anchor:
                anchors[top.anchor] = (top.node, 1)
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = top.node
            if type(value) is dict and "<<" in value:
                _merge(value)
            if top.anchor:
                anchors[top.anchor] = (value, nodes - top.start)
            top = stack.pop()
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise InputError(
                    f"line {event.start_mark.line + 1}: *{event.anchor} has no anchor before it; "
                    "define it, or put quotes around text that starts with *"
                )
            value, size = anchors[event.anchor]
            nodes, aliased = nodes + size, aliased + size
            if aliased > MAX_ALIASED:
                raise LimitError(
                    f"line {event.start_mark.line + 1}: its aliases expand past the limit of "
                    f"{MAX_ALIASED:,} nodes; use references instead"
                )
        else:
            continue
        if type(top.node) is list:
            top.node.append(value)
        elif top.key is None:
            top.key = value if type(value) is str else ""  # A `{{ placeholder }}` is a mapping as a key.
        else:
            if top.key == "<<":
                value = top.node.get("<<", []) + (value if type(value) is list else [value])
            elif top.key in top.node:
                warn(f"line {event.start_mark.line + 1}: {_repeated(top.key)}")
            top.node[top.key], top.key = value, None
    return list(top.node)


def _merge(mapping: dict[str, Any]) -> None:
    """`<<` is YAML 1.1, but still widely written. Own keys win, then those of the earlier mapping."""
    sources = [source for source in mapping.pop("<<") if type(source) is dict]
    merged: dict[str, Any] = {}
    for source in sources:
        merged |= {key: value for key, value in source.items() if key not in merged and key != "<<"}
    merged |= mapping
    mapping.clear()
    mapping |= merged
