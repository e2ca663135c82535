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
_FORMATTING = "b big code em font i nobr s small strike strong tt u".split()  # noqa: SIM905
_STYLE = re.compile(rf"<(?:{'|'.join(_FORMATTING)})\s", re.IGNORECASE)
_TAG = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|script\b.*?(?:</script|\Z)|(/?)([a-z][\w:-]*+)(?=[\s/>])([^<>]*+))", re.DOTALL
)
_NEVER_NESTED = re.compile(
    "a|area|base|br|col|colgroup|dd|dt|embed|form|frame|hr|img|input|li|link|meta|optgroup|option|p|param|source"
    "|tbody|tfoot|thead|track|wbr|circle|ellipse|line|path|polygon|polyline|rect|stop|use"
)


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
    """Estimate what the parser would hold open, since it cannot be stopped once it has started."""
    if text.count("<") <= MAX_UNCLOSED and len(_STYLE.findall(text)) <= MAX_UNCLOSED_STYLES:
        return
    stack: list[str] = []
    counts: Counter[str] = Counter()
    styles: dict[str, dict[str, None]] = {name: {} for name in _FORMATTING}
    for closing, name, attributes in _TAG.findall(text.lower()):
        if name in ("td", "th", "tr"):  # A cell closes all that was opened in it.
            while counts["table"] and stack[-1] != "table":
                counts[stack.pop()] -= 1
            styles = {name: {} for name in _FORMATTING} if counts["table"] else styles
        elif closing:
            remaining = counts[name] - 1
            while counts[name] > remaining >= 0:
                counts[stack.pop()] -= 1
            if styles.get(name):
                styles[name].popitem()
        elif name and not _NEVER_NESTED.fullmatch(name):
            stack.append(name)
            counts[name] += 1
            if len(stack) > MAX_UNCLOSED:
                raise _unclosed(name, f"{MAX_UNCLOSED:,} elements")
            if name in styles:
                styles[name][attributes] = None
                if sum(map(len, styles.values())) > MAX_UNCLOSED_STYLES:
                    raise _unclosed(name, f"{MAX_UNCLOSED_STYLES} different formatting elements")


def _unclosed(name: str, limit: str) -> LimitError:
    return LimitError(
        f"at a <{name[:20]}> tag, more than the limit of {limit} are open at once; "
        "close them, or save the form on a page of its own"
    )
