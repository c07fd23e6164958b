"""Landlock: which files a process, and all that it starts, may open. See landlock(7)."""

import os
import stat
import struct

from rules.candidates.confinement.kernel import call

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # The same on every machine.
_ASK_VERSION = _PATH_BENEATH = 1
_NET_PORT = 2
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_CHAR, _MAKE_SOCK, _MAKE_BLOCK, _TRUNCATE, _IOCTL_DEV = 1 << 6, 1 << 9, 1 << 11, 1 << 14, 1 << 15
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE | _IOCTL_DEV
_BIND_AND_CONNECT_TCP = _ABSTRACT_SOCKETS_AND_SIGNALS = 3

BIND, CONNECT = 1, 2
LIST = _READ_DIR
READ = _EXECUTE | _READ_FILE | _READ_DIR
WRITE = 0xFFFF & ~(_MAKE_CHAR | _MAKE_SOCK | _MAKE_BLOCK | _IOCTL_DEV)
# The first version of the interface that governs each.
GOVERNS_TRUNCATING, GOVERNS_TCP, GOVERNS_SIGNALS = 3, 4, 6


def version() -> int:
    return call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)


def restrict(grants: dict[str, int], abi: int, ports: dict[int, int] | None = None) -> None:
    """Allow these rights on these paths and ports, and no others. A path that is absent, or a link, grants nothing."""
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    attributes = struct.pack(
        "QQQ",
        handled,
        _BIND_AND_CONNECT_TCP if abi >= GOVERNS_TCP else 0,
        _ABSTRACT_SOCKETS_AND_SIGNALS if abi >= GOVERNS_SIGNALS else 0,
    )
    ruleset = call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    for path, rights in grants.items():
        try:
            target = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        except OSError:
            continue
        mode = os.fstat(target).st_mode
        allowed = rights & handled & (handled if stat.S_ISDIR(mode) else _OF_FILES)
        if allowed and (stat.S_ISDIR(mode) or stat.S_ISREG(mode) or stat.S_ISCHR(mode)):
            call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", allowed, target), 0)
        os.close(target)
    for port, rights in ports.items() if ports and abi >= GOVERNS_TCP else ():
        call("syscall", _ADD_RULE, ruleset, _NET_PORT, struct.pack("=QQ", rights, port), 0)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
