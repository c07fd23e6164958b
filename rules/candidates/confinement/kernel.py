"""The calls into Linux that Python lacks."""

import contextlib
import ctypes
import os
import struct

from rules.candidates.confinement.syscalls import EXAMINED

MACHINE = os.uname().machine
PR_SET_PDEATHSIG, PR_CAPBSET_DROP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 24, 36, 38
_CAPABILITY_VERSION_3 = 0x20080522
_LIBC = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes | None) -> int:
    """A function of the C library. Bytes are passed by address."""
    result: int = getattr(_LIBC, function)(
        *(ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    )
    if result == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def syscall(name: str, *arguments: int | bytes | None) -> int:
    return call("syscall", EXAMINED[MACHINE][name], *arguments)


def prctl(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def address_of(content: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(content), ctypes.c_void_p).value or 0


def drop_privileges() -> None:
    """For good: after this, not even root regains a capability by starting a program."""
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    with contextlib.suppress(OSError):  # Past the last capability, or not ours to drop.
        for capability in range(64):
            prctl(PR_CAPBSET_DROP, capability)
    syscall("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
