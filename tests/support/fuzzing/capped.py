"""Running a reader where a runaway harms nothing: in a process of its own, under caps on memory and processor time."""

import multiprocessing
import os
import resource
import signal
import time
import traceback
from contextlib import contextmanager
from pathlib import Path

MEMORY_BYTES = 500_000_000  # Beyond what the process holds when it starts.
SECONDS = 10

# Each child is forked from a process that has no threads, and has the slow imports behind it.
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([f"tests.support.fuzzing.{name}" for name in ("targets", "excesses", "long_inputs")])


class Hang(BaseException):
    """No reader's `except Exception` can swallow it."""


def _held():
    return int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()


@contextmanager
def caps(seconds=SECONDS):
    """Within this process: it raises MemoryError or Hang."""

    def stop(*_):
        raise Hang(f"it took more than {seconds} s of processor time")

    before, handler = resource.getrlimit(resource.RLIMIT_DATA), signal.signal(signal.SIGPROF, stop)
    resource.setrlimit(resource.RLIMIT_DATA, (_held() + MEMORY_BYTES, before[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_DATA, before)


def cost_of(function, *arguments):
    """Within a capped process: seconds of processor time, and how many MB the peak of its memory rose by."""
    before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    function(*arguments)
    return time.process_time() - began, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def _run(pipe, seconds, function, arguments):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    resource.setrlimit(resource.RLIMIT_DATA, (_held() + MEMORY_BYTES, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    try:
        reply = True, function(*arguments)
    except BaseException as error:
        reply = False, "".join(traceback.format_exception(error, limit=-8))[-4000:]
    pipe.send(reply)


def capped(function, *arguments, seconds=SECONDS):
    """What the function returns. It must be one that can be imported by its name."""
    ours, theirs = _CONTEXT.Pipe(duplex=False)
    child = _CONTEXT.Process(target=_run, args=(theirs, seconds, function, arguments))
    child.start()
    theirs.close()
    try:
        returned, result = ours.recv()
    except EOFError:
        returned, result = False, "the process crashed, or was killed at a cap"
    finally:
        ours.close()
        child.join(5)
        child.kill()
    assert returned, result
    return result
