"""Giving the memory of decoded images back to the operating system."""

import ctypes
import platform
from collections.abc import Callable
from functools import cache


@cache
def _trim() -> Callable[[int], int] | None:
    return ctypes.CDLL(None).malloc_trim if platform.libc_ver()[0] == "glibc" else None


def release_freed_memory() -> None:
    """glibc keeps what each thread has freed, and every request has its own thread, so peaks would add up."""
    if trim := _trim():
        trim(0)
