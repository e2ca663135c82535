"""Bytes to an HTML5 tree that still knows the order of its tags.

A browser gives a control to the form whose start tag it saw last and whose end tag it has not seen
(HTML Standard 13.2.4.4, the form element pointer). The tree alone does not show that: `<table><form>`
leaves the form empty, a nested `<form>` leaves nothing, and misplaced controls are moved. So the tags
that matter are numbered before parsing, and each form tag leaves a comment.
"""

import re
from collections import Counter
from itertools import count

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser
from w3lib.encoding import html_to_unicode

from wsmeta_rdf.errors import LimitError

NUMBER = "wsmeta-tag"  # The attribute that holds a tag's number.
FORM_MARK = re.compile(rf"{NUMBER}:(/?)(\d{{1,9}})")  # The comment before a form's start or end tag.
CONTROL_MARK = re.compile(rf'<(?:input|select|textarea) {NUMBER}="(\d{{1,9}})"')  # As serialised.
MARK = re.compile(rf"<!{NUMBER}:/?\d+>| {NUMBER}=\d+ ")  # As left in text that only looked like a tag.

# The parser searches the open elements for each tag, and copies the open formatting elements into
# each paragraph, so its cost is quadratic in these two.
MAX_UNCLOSED = 10_000
MAX_UNCLOSED_STYLES = 500

_NUMBERED = re.compile(r"<(/?form|input|select|textarea|button)(?=[\s/>])", re.IGNORECASE | re.ASCII)
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*+)([^<>]*+)")
_NEVER_NESTED = re.compile(
    "a|area|base|br|col|colgroup|dd|dt|embed|frame|hr|img|input|li|link|meta|optgroup|option|p|param|path"
    "|source|tbody|td|tfoot|th|thead|tr|track|wbr"
)
_FORMATTING = {"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}


def decode(data: bytes) -> str:
    """Decode as a browser does, except that UTF-8 wins: saving a page re-encodes it but keeps its <meta>."""
    is_utf8 = not data.isascii() and data.decode(errors="ignore").encode() == data
    return html_to_unicode("text/html; charset=utf-8" if is_utf8 else None, data)[1]


def parse(text: str) -> LexborHTMLParser:
    numbers = count()

    def mark(tag: re.Match[str]) -> str:
        name, number = tag[1].lower(), next(numbers)
        if name == "/form":
            return f"<!{NUMBER}:/{number}>{tag[0]}"
        # Not `<!-- -->`, which would end a comment that holds the tag.
        comment = f"<!{NUMBER}:{number}>" if name == "form" else ""
        return f"{comment}{tag[0]} {NUMBER}={number} "

    _check_nesting(text)
    return LexborHTMLParser(_NUMBERED.sub(mark, text), options=LexborDocumentOptions.WO_EVENTS)


def _check_nesting(text: str) -> None:
    if text.count("<") <= 2 * MAX_UNCLOSED_STYLES:
        return
    opened: dict[str, list[str]] = {}
    styles: Counter[tuple[str, str]] = Counter()
    depth = 0
    for closing, name, attributes in _TAG.findall(text.lower()):
        if closing:
            if stack := opened.get(name):
                depth -= 1
                style = (name, stack.pop())
                if styles[style] > 1:
                    styles[style] -= 1
                else:
                    styles.pop(style, None)
        elif not _NEVER_NESTED.fullmatch(name):
            depth += 1
            opened.setdefault(name, []).append(attributes)
            if name in _FORMATTING:
                styles[name, attributes] += 1
            if depth > MAX_UNCLOSED or len(styles) > MAX_UNCLOSED_STYLES:
                raise LimitError(
                    f"at <{name[:20]}>, more than {MAX_UNCLOSED:,} elements or {MAX_UNCLOSED_STYLES} different "
                    "formatting elements are open at once; close them, or save the form on a page of its own"
                )
