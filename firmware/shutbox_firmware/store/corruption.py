"""Defines the one error for damage to the store, which the saver answers with a rescue."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class Corrupt(Exception):
    """Something in the store is unreadable or invalid."""


def code_of(error: BaseException | None) -> int:
    """Return SQLite's primary code for the error, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_corruption(error: BaseException | None) -> bool:
    """Return whether the error comes from damage to the store, rather than from the disk."""
    # Python fails to decode one of SQLite's messages if it quotes garbled bytes.
    is_garbled = isinstance(error, Corrupt | UnicodeDecodeError)
    return is_garbled or code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Raise Corrupt if the block cannot make sense of what it has read from the store."""
    try:
        yield
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Corrupt(f"{what} is garbled") from error
