"""Every process and thread of a candidate, followed with ptrace(2).

Root is exempt from RLIMIT_NPROC, and a process can leave its group. But a traced process cannot start another unseen,
and the kernel kills them all if the tracer dies. System calls are not traced, so nothing runs slower.
"""

import contextlib
import os
import signal

from rules.candidates.confinement.kernel import PR_SET_CHILD_SUBREAPER, call, prctl, syscall
from rules.candidates.confinement.limits import MAX_PROCESSES, MAX_THREADS

_CONTINUE, _SEIZE, _LISTEN = 7, 0x4206, 0x4208
_FOLLOW_FORK_VFORK_CLONE, _KILL_ON_EXIT = 0b1110, 1 << 20
_EVENT_STOP = 128
_THREADS_TOO = 0x40000000  # __WALL


class Family:
    def __init__(self, first: int, trace: bool) -> None:
        self.first, self.processes = first, {first}
        self.status: int | None = None  # How the first process ended.
        self.is_too_large = self.is_traced = False
        self._threads: set[int] = set()
        self._ended: set[int] = set()
        if trace:
            with contextlib.suppress(OSError):  # Some systems forbid it.
                call("ptrace", _SEIZE, first, 0, _FOLLOW_FORK_VFORK_CLONE | _KILL_ON_EXIT)
                self.is_traced = True
                prctl(PR_SET_CHILD_SUBREAPER, 1)

    def attend(self) -> None:
        """Count those that are new, and let those that have stopped go on."""
        stopped = []
        while event := self._next_event(os.WNOHANG):
            if os.WIFSTOPPED(event[1]):
                stopped.append(event)
        # One that has ended holds its place in the process table until its parent has asked after it.
        self._ended = set(filter(_exists, self._ended))
        if len(self._threads) + len(self.processes) > MAX_THREADS:
            self._threads = set(filter(_exists, self._threads))
        processes = len(self.processes) + len(self._ended)
        self.is_too_large = processes > MAX_PROCESSES or processes + len(self._threads) > MAX_THREADS
        if not self.is_too_large:
            for task, status in stopped:
                _resume(task, status)

    def _next_event(self, flags: int) -> tuple[int, int] | None:
        try:
            task, status = os.waitpid(-1, flags | (_THREADS_TOO if self.is_traced else 0))
        except ChildProcessError:
            return None
        if not task:
            return None
        if not os.WIFSTOPPED(status):
            if task in self.processes:
                self.processes.remove(task)
                self._ended.add(task)
            self._threads.discard(task)
            if task == self.first and self.status is None:
                self.status = os.waitstatus_to_exitcode(status)
        elif task not in self.processes:
            (self.processes if _is_process(task) else self._threads).add(task)
        return task, status

    def end(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self.first, signal.SIGKILL)
        while True:  # One that was just being started shows itself by stopping.
            for pid in self.processes:
                with contextlib.suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            if not self._next_event(0):
                return


def _exists(task: int) -> bool:
    return os.path.exists(f"/proc/{task}")


def _is_process(task: int) -> bool:
    try:
        syscall("tgkill", task, task, 0)
    except ProcessLookupError:
        return False
    return True


def _resume(task: int, status: int) -> None:
    event, received = status >> 16, os.WSTOPSIG(status)
    with contextlib.suppress(ProcessLookupError):
        if event == _EVENT_STOP and received != signal.SIGTRAP:  # As by SIGSTOP, so it stays stopped.
            call("ptrace", _LISTEN, task, 0, 0)
        else:
            call("ptrace", _CONTINUE, task, 0, 0 if event else received)
