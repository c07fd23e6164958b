"""Where the examples and outside data are, and what to say when something is missing."""

import shutil
from pathlib import Path

import pytest

from rules.oracle.files import zipped

ROOT = Path(__file__).resolve().parents[2]
COHORT = ROOT / "examples" / "cohort"
SHOP = ROOT / "examples" / "shop"
EVERY_FEATURE = ROOT / "tests" / "fixtures" / "every-feature"
TICKETS = ROOT / "tests" / "fixtures" / "tickets"
HOUSEHOLD = ROOT / "tests" / "fixtures" / "household"
SHARED = ROOT.parent / "shared"
ACCEPTANCE = SHARED / "acceptance"
PRECEDENCE = ACCEPTANCE / "semver" / "candidates" / "precedence.js"

needs_shared = pytest.mark.skipif(not (SHARED / "data").is_dir(), reason="needs the outside data in ../shared/data")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js on the PATH")


def zip_of(base, *folders):
    files = [path for folder in folders for path in (base / folder).rglob("*") if path.is_file()]
    return zipped({path.relative_to(base).as_posix(): path.read_bytes() for path in files})
