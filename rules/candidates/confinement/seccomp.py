"""seccomp: which system calls a process may make. It closes what Landlock leaves open. See seccomp(2)."""

import errno
import struct

from rules.candidates.confinement import landlock
from rules.candidates.confinement.kernel import address_of, syscall
from rules.candidates.confinement.syscalls import EXAMINED, HARMLESS, MACHINES, REFUSED, UNSUPPORTED

_SET_MODE_FILTER, _GET_ACTION_AVAIL = 1, 2
_KILL_PROCESS, _ERRNO, _ALLOW = 0x80000000, 0x00050000, 0x7FFF0000
_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # Offsets in struct seccomp_data.

_CLONE_THREAD, _CLONE_UNTRACED, _CLONE_NAMESPACES = 0x10000, 0x800000, 0x7E020000
_O_ACCMODE, _O_TRUNC = 3, 0o1000
_MAP_SHARED_ANONYMOUS = 0x21
_AF_UNIX, _SOCK_STREAM, _SOCK_SEQPACKET = 1, 1, 5
_AF_INET, _AF_INET6, _IPPROTO_TCP, _MSG_FASTOPEN = 2, 10, 6, 0x20000000
_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY = 8, 15, 1024, 1026
_IOCTLS = (0x541B, 0x5421, 0x5450, 0x5451)  # FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_PRCTLS = (3, 15, 16, 21, 23, 39)  # Naming a thread, and questions about oneself.
_SIGNALLING = ("kill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")

Program = list[bytes]


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> Program:
    return [struct.pack("HBBI", code, skip_if_true, skip_if_false, value)]


def fail(code: int) -> Program:
    return _step(_RETURN, _ERRNO | code)


ALLOW, _REFUSE = _step(_RETURN, _ALLOW), fail(errno.EPERM)


def _if(argument: int, values: tuple[int, ...], then: Program, mask: int = 0xFFFFFFFF) -> Program:
    """Looks at the low 32 bits, which are all that the kernel reads of the arguments examined here."""
    program = _step(_LOAD, _ARGUMENTS + 8 * argument) + _step(_AND, mask)
    for value in values:
        program += _step(_JUMP_IF_EQUAL, value, 0, len(then)) + then
    return program


def _opening(flags: int) -> Program:
    """Landlock lets through a file that is opened for neither reading nor writing, and its first versions let one
    that is opened for reading be emptied."""
    return _if(flags, (_O_TRUNC, _O_ACCMODE, _O_ACCMODE | _O_TRUNC), _REFUSE, _O_ACCMODE | _O_TRUNC) + ALLOW


def _examined(abi: int, pid: int, may_fork: bool) -> dict[str, Program]:
    own = _if(0, (0, pid), ALLOW) + _REFUSE
    forking = ALLOW if may_fork else _REFUSE
    plain_clone = _if(0, (_CLONE_THREAD,), ALLOW, _CLONE_THREAD) + forking
    scoped = abi >= landlock.GOVERNS_SIGNALS
    return {
        "open": _opening(1),
        "openat": _opening(2),
        "truncate": ALLOW if abi >= landlock.GOVERNS_TRUNCATING else _REFUSE,
        # Shared memory counts toward no limit, and can be kept out of sight.
        "mmap": _if(3, (_MAP_SHARED_ANONYMOUS,), _REFUSE, _MAP_SHARED_ANONYMOUS) + ALLOW,
        "ioctl": _if(1, _IOCTLS, ALLOW) + fail(errno.ENOTTY),
        "fcntl": _if(1, (_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY), _REFUSE) + ALLOW,
        # Event loops need a pair. A pair for datagrams could also send to any socket by its name.
        "socketpair": _if(0, (_AF_UNIX,), _if(1, (_SOCK_STREAM, _SOCK_SEQPACKET), ALLOW, 0xF) + _REFUSE) + _REFUSE,
        "clone": _if(0, (0,), plain_clone, _CLONE_UNTRACED | _CLONE_NAMESPACES) + _REFUSE,
        "fork": forking,
        "vfork": forking,
        "prctl": _if(0, _PRCTLS, ALLOW) + fail(errno.EINVAL),
        "prlimit64": own,
        "sched_setaffinity": own,
        **dict.fromkeys((*_SIGNALLING, "tkill"), ALLOW if scoped else _if(0, (pid,), ALLOW) + _REFUSE),
    }


def assemble(machine: str, calls: dict[int, Program], otherwise: Program) -> bytes:
    # Another architecture, such as 32-bit x86, numbers its calls differently.
    program = _step(_LOAD, _ARCHITECTURE) + _step(_JUMP_IF_EQUAL, MACHINES[machine][1], 1, 0)
    program += _step(_RETURN, _KILL_PROCESS) + _step(_LOAD, _NUMBER)
    for number, outcome in calls.items():
        program += _step(_JUMP_IF_EQUAL, number, 0, len(outcome)) + outcome
    return b"".join(program + otherwise)


def _serving() -> dict[str, Program]:
    """Only plain TCP, whose ports Landlock governs. Sending with MSG_FASTOPEN would connect without its leave."""
    tcp = _if(1, (_SOCK_STREAM,), _if(2, (0, _IPPROTO_TCP), ALLOW) + _REFUSE, 0xF) + _REFUSE
    sending = {"sendto": 3, "sendmsg": 2}
    return {
        "socket": _if(0, (_AF_INET, _AF_INET6), tcp) + _REFUSE,
        **dict.fromkeys(("bind", "listen", "accept", "accept4", "connect"), ALLOW),
        **{name: _if(flags, (_MSG_FASTOPEN,), _REFUSE, _MSG_FASTOPEN) + ALLOW for name, flags in sending.items()},
    }


def candidate_filter(machine: str, abi: int, pid: int, may_fork: bool, serves: bool = False) -> bytes:
    numbers = EXAMINED[machine]
    calls = {numbers[name]: outcome for name, outcome in _examined(abi, pid, may_fork).items() if name in numbers}
    for table, outcome in ((HARMLESS, ALLOW), (REFUSED, _REFUSE), (UNSUPPORTED, fail(errno.EOPNOTSUPP))):
        calls |= dict.fromkeys(table[machine].values(), outcome)
    if serves:
        calls |= {(HARMLESS[machine] | REFUSED[machine])[name]: outcome for name, outcome in _serving().items()}
    return assemble(machine, calls, fail(errno.ENOSYS))


def install(program: bytes) -> None:
    syscall("seccomp", _SET_MODE_FILTER, 0, struct.pack("HP", len(program) // 8, address_of(program)))


def check_available() -> None:
    syscall("seccomp", _GET_ACTION_AVAIL, 0, struct.pack("I", _KILL_PROCESS))
