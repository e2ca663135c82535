"""Knowing an OpenAPI document without parsing it, so that a damaged one is known too."""

import re

_VERSION_KEY = rb"""["']?(?:openapi|swagger|swaggerVersion)["']?[ \t]*:\s*["']?v?[1-4](?!\d)"""
_YAML_START = re.compile(rb"(?:[ \t]*+(?:(?:#|%|---|//)[^\r\n]*+)?+[\r\n])*+([ \t]*+)")
_YAML_KEY = re.compile(rb"""["']?[\w$.-]++["']?[ \t]*+:""")
_FLOW_TOKEN = re.compile(rb'("(?:[^"\\\n]++|\\.)*+"?|[^\s{}\[\],:"]++)(\s*+:)?|[{}\[\]]')
_NOT_ASCII = bytes([0, *range(128, 256)])


def is_openapi(data: bytes) -> bool:
    """Tell whether the top level has an `openapi` or `swagger` version, or else both `info` and `paths`.

    >>> is_openapi(b'{"openapi": "3.1.0", "info": {'), is_openapi(b'{"dependencies": {"swagger": "2.0"}}')
    (True, False)
    """
    # The keys are ASCII, which reads the same in every encoding once the rest is dropped.
    if data[:200].translate(None, _NOT_ASCII).lstrip().startswith(b"<"):
        return False
    text = data.translate(None, _NOT_ASCII)
    if not (b"openapi" in text or b"swagger" in text or (b"paths" in text and b"info" in text)):
        return False
    start = _YAML_START.match(text)
    assert start  # The pattern matches the empty text.
    if text.startswith(b"{", start.end()):
        return _in_flow_style(text, start.end())
    if not _YAML_KEY.match(text, start.end()):
        return False
    # Past a code fence, it is a page about an API.
    text, line = b"\n" + text.partition(b"\n```")[0].replace(b"\r", b"\n"), b"\n" + start[1]
    return bool(re.search(line + _VERSION_KEY, text)) or all(
        line + key in text for key in (b"info:", b"paths:")
    )


def _in_flow_style(text: bytes, start: int) -> bool:
    depth, keys = 0, set()
    for token in _FLOW_TOKEN.finditer(text, start):
        if not token[1]:
            depth += 1 if token[0] in b"{[" else -1
        elif depth <= 1 and token[2]:
            keys.add(token[1].strip(b"\"'"))
            if re.match(_VERSION_KEY, text[token.start() : token.end() + 40]) or keys >= {b"info", b"paths"}:
                return True
    return False
