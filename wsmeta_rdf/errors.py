"""Errors that a user can act on. Each message names the place, the cause and the next step."""


class WsmetaError(Exception):
    """The base of every error that is not a bug in wsmeta."""


class UsageError(WsmetaError):
    """An argument names something that does not exist or does not apply."""


class InputError(WsmetaError):
    """A file, table or query cannot be read."""


class LimitError(InputError):
    """An input is past one of the stated limits."""


class StoreError(WsmetaError):
    """The knowledge base cannot be opened or written."""


class InvalidExportError(WsmetaError):
    """An export is inconsistent or breaks a shape, and was not written."""
