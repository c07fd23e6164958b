"""Put this process under its limits, then become the candidate's. Run as: launcher.py BYTES PROGRAM ARGUMENTS…"""

import contextlib
import os
import resource
import signal
import sys

MAX_FILE_BYTES = 100_000_000
PR_SET_PDEATHSIG = 1


def main() -> None:
    # Node crashes under RLIMIT_AS, as it reserves address space that it never uses.
    limits = {resource.RLIMIT_DATA: int(sys.argv[1]), resource.RLIMIT_FSIZE: MAX_FILE_BYTES, resource.RLIMIT_CORE: 0}
    for kind, amount in limits.items():
        with contextlib.suppress(ValueError):  # A lower hard limit is already in force.
            resource.setrlimit(kind, (amount, amount))
    if sys.platform == "linux":
        import ctypes

        # A candidate in an endless loop must not outlive a worker that is killed.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL))
    os.execv(sys.argv[2], sys.argv[2:])


if __name__ == "__main__":
    main()
