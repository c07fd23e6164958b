"""A candidate as it is named on the command line, and the host that each kind of file runs in."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rules.canonical import sha256
from rules.errors import InputError

_HERE = Path(__file__).parent
CONFINEMENT = "its own process, with limits on time and memory; its access to files and the network is not confined"


@dataclass(frozen=True)
class Options:
    timeout: float = 5.0
    load_timeout: float = 30.0
    memory_mb: int = 1024
    refusals: tuple[str, ...] = ()
    python: str = sys.executable
    hidden: tuple[Path, ...] = ()  # Files and folders that it must not read, wherever they lie.


@dataclass(frozen=True)
class Candidate:
    name: str
    path: Path
    function: str
    hash: str
    command: tuple[str, ...]
    options: Options

    def texts(self) -> dict[str, str]:
        """Its source code by file name, where that can be had."""
        return {self.path.name: self.path.read_text(errors="replace")}


def _python(options: Options) -> tuple[str, ...]:
    interpreter = shutil.which(options.python)
    if interpreter is None:
        raise InputError(f"there is no Python interpreter at {options.python}")
    # -P would be neater, but older interpreters lack it; the host's folder holds no name that shadows a module.
    return (str(Path(interpreter).absolute()), "-B", str(_HERE / "python_host.py"))


def _node(options: Options) -> tuple[str, ...]:
    node = shutil.which("node")
    if node is None:
        raise InputError("JavaScript candidates need Node.js 18 or later, and `node` is not on the PATH")
    return (node, str(_HERE / "node_host.cjs"))


def _engine(module: str) -> Callable[[Options], tuple[str, ...]]:
    return lambda options: (sys.executable, "-B", "-P", str(_HERE / "engine_host.py"), f"rules.candidates.{module}")


HOSTS: dict[str, Callable[[Options], tuple[str, ...]]] = {
    ".py": _python,
    ".js": _node,
    ".cjs": _node,
    ".mjs": _node,
    ".sql": _engine("sql_host"),
    ".dmn": _engine("dmn_host"),
}
_WITHOUT_FUNCTION = (".sql", ".dmn")


def check_kind(filename: str) -> None:
    if Path(filename).suffix not in HOSTS:
        raise InputError(f"this version runs only candidates that end in {', '.join(HOSTS)}", filename)


def find_candidate(name: str, options: Options, folder: Path = Path()) -> Candidate:
    """`name` is FILE:FUNCTION, with the file relative to `folder`."""
    file, _, function = name.rpartition(":")
    if Path(name).suffix in _WITHOUT_FUNCTION:
        file, function = name, ""
    elif Path(name).suffix in HOSTS:
        raise InputError(f"name the function too, as in {name}:decide", name)
    check_kind(file if Path(file).suffix else name)
    path = (folder / file).absolute()
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"the candidate cannot be read: {error.strerror}", file) from None
    return Candidate(name, path.resolve(), function, sha256(content), HOSTS[path.suffix](options), options)


@contextmanager
def from_code(filename: str, code: bytes, function: str, options: Options) -> Iterator[Candidate]:
    """One file that is held in memory, as a candidate for as long as the block lasts."""
    filename = Path(filename).name
    check_kind(filename)
    with tempfile.TemporaryDirectory(prefix="run-") as folder:
        Path(folder, filename).write_bytes(code)
        yield find_candidate(f"{filename}:{function}" if function else filename, options, Path(folder))
