"""Failures that a user can understand and mend. Front ends show them without a traceback."""

import sqlite3


class JianwenError(Exception):
    """The work could not be done."""


class CallError(JianwenError):
    """The request itself is wrong: a bad option, pattern or text name."""


# What can go wrong with the machine rather than with the request.
FAULTS = (sqlite3.Error, OSError, MemoryError)


def describe_fault(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Choose fewer texts."
    return f"The corpus could not be read or written: {error}." if isinstance(error, sqlite3.Error) else str(error)
