"""Load an oracle, and check candidates against it. The names in `__all__` are the whole of the Python API.

The package also holds the Django project and the `oracle-review` command, but importing it imports no Django.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["CandidateResult", "Finding", "Oracle", "OracleError", "Pin", "Report", "check", "load"]

if TYPE_CHECKING:
    from oracle_review._library import CandidateResult, Finding, Oracle, OracleError, Pin, Report, check, load
else:

    def __getattr__(name: str) -> object:
        """The engine is imported only on first use, which keeps it out of the start-up of every command."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}._library"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
