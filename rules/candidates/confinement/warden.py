"""The process that starts a candidate, holds it to its limits, and clears up after it.

It reads its orders from standard input, and ends the candidate when that closes, as it does however our process dies.
It reports on standard output, in lines that start with a word:

    alone           tracing is forbidden here, so the candidate may start no other process
    failed TEXT     the candidate could not be confined, or its program could not be started
    passed TEXT     it passed a limit, and was ended
    exited STATUS   it ended by itself

It starts once for each candidate process, so it and its imports use only the lightest modules.
"""

import contextlib
import marshal
import os
import select
import signal
import sys
import time

from rules.candidates.confinement import kernel, landlock, limits, seccomp
from rules.candidates.confinement.family import Family

MEASURE_SECONDS = 0.05
_ABOUT_ITSELF = ("cgroup", "cmdline", "maps", "stat", "statm", "status")


class Orders:
    """`abi` is the version of Landlock to use, or 0 for no confinement. With `streams`, the two `pipes`
    become standard input and output."""

    command: list[str]
    environment: dict[str, str]
    folder: str
    scratch: str
    memory: int
    abi: int
    grants: dict[str, int]
    ports: dict[int, int]
    pipes: list[int]
    streams: bool

    def __init__(self, values: dict[str, object]) -> None:
        vars(self).update(values)


def _report(line: str, descriptor: int = 1) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(descriptor, f"{line}\n".encode(errors="replace"))


def _confine(orders: Orders, may_fork: bool) -> None:
    pid = os.getpid()
    about_itself = {f"/proc/self/{name}": landlock.READ for name in _ABOUT_ITSELF}
    writable = dict.fromkeys((orders.scratch, os.devnull), landlock.WRITE)
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    landlock.restrict(orders.grants | about_itself | writable, orders.abi, orders.ports)
    kernel.drop_privileges()
    seccomp.install(seccomp.candidate_filter(kernel.MACHINE, orders.abi, pid, may_fork, serves=bool(orders.ports)))


def _become_candidate(orders: Orders, gate: int) -> None:
    reports, doing = os.dup(1), "it could not be confined"
    try:
        os.setsid()
        if sys.platform == "linux":
            kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        if not (word := os.read(gate, 1)):
            return
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream, pipe in enumerate(orders.pipes):
            os.dup2(pipe if orders.streams else nowhere, stream)
            os.set_inheritable(pipe, not orders.streams)
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.chdir(orders.folder)
        limits.limit_this_process(orders.memory)
        if orders.abi:
            _confine(orders, may_fork=word == b"y")
        doing = f"{orders.command[0]} could not be started"
        os.execve(orders.command[0], orders.command, orders.environment)
    except Exception as error:
        _report(f"failed {doing}: {getattr(error, 'strerror', None) or error!s}", reports)
    finally:
        os._exit(127)


def _watch(family: Family, orders: Orders, parent: int) -> str:
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    for handled in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(handled, lambda *_: None)
    waiting = select.poll()
    waiting.register(0, select.POLLIN)
    waiting.register(woken, select.POLLIN)
    due = time.monotonic() + MEASURE_SECONDS
    while True:
        family.attend()
        if family.is_too_large:
            return f"passed {limits.TOO_MANY}"
        if family.status is not None:
            return f"exited {family.status}"
        if time.monotonic() >= due:
            if orders.abi and (excess := limits.excess(family.processes, orders.scratch, orders.memory)):
                return f"passed {excess}"
            due = time.monotonic() + MEASURE_SECONDS
        ready = dict(waiting.poll(MEASURE_SECONDS * 1000))
        if 0 in ready or os.getppid() != parent or (woken in ready and signal.SIGTERM in os.read(woken, 4096)):
            return f"exited {-signal.SIGKILL}"


def main() -> None:
    parent, orders = os.getppid(), Orders(marshal.load(sys.stdin.buffer))
    try:
        gate, opener = os.pipe()
        if (first := os.fork()) == 0:
            os.close(opener)
            _become_candidate(orders, gate)
        family = Family(first, trace=bool(orders.abi))
        try:
            if orders.abi and not family.is_traced:
                _report("alone")
            os.write(opener, b"y" if family.is_traced else b"n")
            for pipe in orders.pipes:
                os.close(pipe)
            _report(_watch(family, orders, parent))
        finally:
            family.end()
    finally:
        limits.remove_scratch(orders.scratch)
    os._exit(0)
