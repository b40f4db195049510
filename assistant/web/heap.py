"""glibc gives each thread a heap of its own and seldom returns one, so a server's memory would only ever grow."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_ARENA_MAX = -8


def share_one_heap() -> None:
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
