"""Telling a query from the name of a file that holds one."""

from pathlib import Path

from wsmeta_rdf.errors import InputError, UsageError


def query_text(query: str | Path) -> str:
    """Nearly every query has a brace, and nearly no file name does; DESCRIBE needs none."""
    if isinstance(query, str) and ("{" in query or (" " in query.strip() and not _is_file(query))):
        return query
    if not _is_file(query):
        raise UsageError(f"{query}: no such file, and it is not a query")
    from wsmeta_rdf.syntax.encoding import decode

    try:
        return decode(Path(query).read_bytes())
    except InputError as error:
        raise InputError(f"{query}: {error}") from None


def _is_file(name: str | Path) -> bool:
    try:
        return Path(name).exists() and not Path(name).is_dir()
    except OSError:
        return False
