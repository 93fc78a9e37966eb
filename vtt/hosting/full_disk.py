"""Telling a full disk from other failures, and saying so to a visitor."""

import errno

DISK_FULL = (
    "The server’s disk is full, so that was not done. Tell whoever hosts Paddock, and try again once there is room."
)
INSUFFICIENT_STORAGE = 507

ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota as a failed write.
SQLITE_ERRORS = {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}
POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Django wraps a driver's error, sometimes twice, so this follows the chain."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in ERRNOS)
            or getattr(error, "sqlite_errorname", None) in SQLITE_ERRORS
            or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
