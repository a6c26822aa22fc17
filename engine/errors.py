"""Failures that a user can understand and mend. Front ends show them without a traceback."""

import sqlite3


class JianwenError(Exception):
    """The work could not be done."""


class CallError(JianwenError):
    """The request itself is wrong: a bad option, pattern or text name."""


# What can go wrong with the machine rather than with the request.
FAULTS = (sqlite3.Error, OSError, MemoryError)

DAMAGED = "The corpus file is damaged. Use a backup, or import the texts into a new file."
_DATABASE_FAULTS = {
    sqlite3.SQLITE_BUSY: "Another program is holding the corpus locked. Try again when it has finished.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_IOERR: "The disk refused to read or write the corpus. It, or your quota, may be full.",
    sqlite3.SQLITE_FULL: "The disk is full. What was already in the corpus is safe; free some space and try again.",
    sqlite3.SQLITE_NOTADB: "It is not a database, or its header is damaged.",
    sqlite3.SQLITE_READONLY: "The corpus, or its folder, is read-only. Work on a copy in a folder of your own.",
}


def describe_fault(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Choose fewer texts."
    if not isinstance(error, sqlite3.Error):
        return str(error)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _DATABASE_FAULTS.get(code, f"The corpus could not be read or written: {error}.")
