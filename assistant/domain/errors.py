"""Failures whose message is meant for the user."""


class MingfaError(Exception):
    """Shown as its message, with no traceback."""


class InputError(MingfaError):
    """What the user typed or supplied cannot be used."""


class BusyError(MingfaError):
    """A limit has been reached for now."""

    def __init__(self, message: str, seconds: int = 10) -> None:
        super().__init__(message)
        self.seconds = seconds


class SourceError(MingfaError):
    """A pinned file could not be fetched, or is not the file that was pinned."""


class LibraryError(MingfaError):
    """The library is missing, damaged or made for another encoder."""


class GraphServerError(MingfaError):
    """Neo4j cannot be reached, or does not hold this graph."""


class LanguageModelError(MingfaError):
    """The optional language model gave no usable reply."""


class ModelError(MingfaError):
    """A model cannot be loaded."""


class BaseModelError(ModelError):
    """A pretrained base is not in the cache and cannot be downloaded."""
