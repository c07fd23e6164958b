"""What confinement this machine offers, and how a report says so."""

import sys
from dataclasses import dataclass
from functools import cache

from rules.candidates.confinement import kernel, landlock, seccomp
from rules.candidates.confinement.syscalls import MACHINES


@dataclass(frozen=True)
class Support:
    """The version of Landlock, or 0 and the reason why nothing can be confined."""

    abi: int
    why_not: str = ""

    def describe(self, alone: bool = False) -> str:
        if self is REMOTE:
            return "none: the endpoint runs elsewhere, and is not confined by Oracle Review; it was sent only inputs"
        if not self.abi:
            return (
                "its own process, with limits on time and memory; its access to files and the network is not "
                f"confined, because {self.why_not}"
            )
        return (
            f"Landlock (ABI {self.abi}), seccomp and resource limits: it could not read the oracle, write outside its "
            f"scratch folder, use the network, or {'start or ' if alone else ''}reach other processes"
        )


REMOTE, TURNED_OFF = Support(0), Support(0, "confinement was turned off")


@cache
def support() -> Support:
    if sys.platform != "linux":
        return Support(0, "this system is not Linux")
    if kernel.MACHINE not in MACHINES or sys.maxsize < 2**32:
        return Support(0, f"confinement needs 64-bit Python on {' or '.join(MACHINES)}")
    try:
        abi = landlock.version()
    except OSError:
        return Support(0, "Landlock is missing, turned off or forbidden here (it needs Linux 5.13 or later)")
    try:
        seccomp.check_available()
    except OSError:
        return Support(0, "seccomp filters are missing or forbidden here")
    return Support(abi)
