"""What an interpreter or other installed program must read.

An environment's files are read here and never run, since its .pth files would run with no confinement.
"""

import contextlib
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from rules.candidates.confinement.reach import INSTALLED, Reach
from rules.errors import InputError

_PARTS = ("bin", "lib", "lib64", "libexec", "conf", "pyvenv.cfg")
_ASKING_SECONDS = 20


@dataclass(frozen=True)
class Environment:
    program: str
    reach: Reach


def installation(program: Path) -> Reach:
    """A program in PREFIX/bin, with the rest of what was installed there."""
    real = program.resolve()
    return Reach(runtime=(real, *(_parts(real.parents[1]) if real.parent.name == "bin" else ())))


def _parts(prefix: Path) -> list[Path]:
    names = [*_PARTS, "share"] if (prefix / "conda-meta").is_dir() else _PARTS
    return [prefix / name for name in names if not (prefix / name).is_symlink()]


def first_line(program: Path) -> bytes:
    with contextlib.suppress(OSError), program.open("rb") as file:
        return file.readline(500)
    return b""


def python_environment(name: str) -> Environment:
    """`name` is an interpreter, on the PATH or by its path, or the folder of an environment."""
    found = shutil.which(f"{name}/bin/python" if os.path.isdir(name) and not shutil.which(name) else name)
    if found is None:
        raise InputError(f"there is no Python interpreter at {name}")
    program = Path(os.path.abspath(found))
    if first_line(program).startswith(b"#!") and not (program.parents[1] / "pyvenv.cfg").exists():
        program = _behind_launcher(program)
    reach, prefixes = installation(program), [program.resolve().parent.parent]
    if settings := _venv_settings(venv := program.parent.parent):
        reach |= Reach(runtime=tuple(_parts(venv))) | installation(Path(settings.get("home", "/"), program.name))
        prefixes = [venv, *(prefixes if settings.get("include-system-site-packages") == "true" else ())]
    prefixes += [Path("/usr/local")] if Path("/usr") in prefixes else []
    sites = tuple(site for prefix in prefixes for site in prefix.glob("lib*/p*/*-packages"))
    editable = (path for site in {site.resolve() for site in sites} for path in _editable(site))
    linked = tuple(path for path in editable if path.resolve() != INSTALLED)  # Our own checkout is not for candidates.
    return Environment(str(program), reach | Reach(packages=sites, linked=linked))


def _behind_launcher(script: Path) -> Path:
    """The interpreter that a shim, such as pyenv's, would start."""
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        asking = [str(script), "-I", "-S", "-c", "import sys; print(sys.executable)"]
        told = subprocess.run(asking, capture_output=True, stdin=subprocess.DEVNULL, timeout=_ASKING_SECONDS)
        if os.path.isfile(path := os.fsdecode(told.stdout.strip())):
            return Path(path)
    raise InputError(f"{script} did not start a Python interpreter")


def _venv_settings(venv: Path) -> dict[str, str]:
    pairs = (line.partition("=") for line in _lines(venv / "pyvenv.cfg"))
    return {key.strip(): value.strip() for key, _, value in pairs}


def _lines(path: Path) -> list[str]:
    try:
        return os.fsdecode(path.read_bytes()).splitlines()
    except OSError:
        return []


def _editable(site: Path) -> list[Path]:
    """Where the code of packages that were installed in place lies."""
    paths = []
    for name in sorted(os.listdir(site)):
        if name.endswith(".pth"):
            paths += [line.rstrip() for line in _lines(site / name) if line and not line.startswith(("#", "import"))]
        elif name.endswith(".dist-info") and os.path.exists(origin := f"{site}/{name}/direct_url.json"):
            with contextlib.suppress(ValueError, LookupError, TypeError):
                record = json.loads("".join(_lines(Path(origin))))
                paths += [unquote(urlsplit(record["url"]).path)] if record["dir_info"]["editable"] else []
    return [site / path for path in paths if os.path.isdir(site / path)]
