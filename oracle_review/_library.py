"""The Python API, which docs/python.md describes. It is kept for ever, so none of the engine's types may show in it."""

import io
import json
import os
import warnings
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from oracle_review.cli.printing import print_report
from oracle_review.cli.running import candidate_options
from oracle_review.cli.terminal import Terminal
from rules.candidates.candidate import Options, find_candidate
from rules.checking import check as engine
from rules.checking.report_data import oracle_to_data, report_to_data
from rules.checking.strict import strictly
from rules.errors import InputError
from rules.oracle import opening
from rules.oracle.records import Question

T = TypeVar("T")
Verdict = Literal["pass", "fail", "incomplete"]


class OracleError(Exception):
    """A call, a file, a signature or a pin is bad, where the command would exit with 2. It is never a verdict."""

    @property
    def problems(self) -> tuple[str, ...]:
        """Each with its place and cause."""
        return self.args

    def __str__(self) -> str:
        return "\n".join(self.problems)


@dataclass(frozen=True, kw_only=True)
class Pin:
    """Which release to expect: a `hash`; or a `key` (or several) with `oracle_id` and `min_sequence`; or both."""

    hash: str = ""
    key: str | Sequence[str] = ""
    oracle_id: str = ""
    min_sequence: int | None = None


@dataclass(frozen=True, kw_only=True)
class Oracle:
    """What `load` gives. `sequence` is the release's number, and None for a draft."""

    slug: str
    title: str
    hash: str
    sequence: int | None
    open_questions: tuple[str, ...]
    warnings: tuple[str, ...]
    _opened: Any = field(repr=False, compare=False)

    def to_data(self) -> dict[str, Any]:
        """What `show --json` prints: the contract, and every record."""
        return _plain(oracle_to_data(*self._opened[:2]))


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One input that fails one record. Values are as in JSON reports. With no `record`, the candidate did not load."""

    record: str | None
    kind: str
    given: Mapping[str, Any] | None
    expected: Any
    actual: Any
    message: str


@dataclass(frozen=True, kw_only=True)
class CandidateResult:
    """How one candidate fared. It is true only if it passed."""

    name: str
    hash: str
    verdict: Verdict
    incomplete_because: tuple[str, ...]
    findings: tuple[Finding, ...] = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "pass"


@dataclass(frozen=True, kw_only=True)
class Report:
    """What `check` gives. It is true only if every candidate passed, and as text it is what the command prints."""

    verdict: Verdict
    candidates: tuple[CandidateResult, ...]
    open_questions: tuple[str, ...]
    _checked: Any = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        print_report(Terminal(text := io.StringIO()), self._checked)
        return text.getvalue().rstrip("\n")

    def to_data(self) -> dict[str, Any]:
        """What `check --json` prints."""
        return _plain(report_to_data(self._checked))


def _plain(data: T) -> T:
    """A copy of only JSON's own types, which shares nothing with the engine."""
    return cast(T, json.loads(json.dumps(data)))


@contextmanager
def _one_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise OracleError(*map(str, error.problems)) from None
    except OSError as error:
        raise OracleError(str(error)) from error


def _need(is_met: bool, name: str, what: str) -> None:
    if not is_met:
        raise OracleError(f"{name}: expected {what}")


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and "\0" not in str(value) and value != ""


def _are(values: object, test: Any) -> bool:
    return isinstance(values, Sequence) and not isinstance(values, str) and all(map(test, values))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _is_between(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and low <= value <= high


def _engine_pin(pin: Pin) -> opening.Pin:
    _need(isinstance(pin, Pin), "pin", "a Pin, as in Pin(hash='sha256:…')")
    has_text = _are([pin.hash, pin.oracle_id], _is_text) and (_is_text(pin.key) or _are(pin.key, _is_text))
    _need(has_text, "pin", "text for its hash, key and oracle_id")
    _need(pin.min_sequence is None or type(pin.min_sequence) is int, "pin", "a whole number for min_sequence")
    parts = [bool(pin.key), bool(pin.oracle_id), pin.min_sequence is not None]
    _need(all(parts) or not any(parts), "pin", "all of key, oracle_id and min_sequence, or none of them")
    return opening.Pin(
        pin.hash, pin.key if isinstance(pin.key, str) else tuple(pin.key), pin.oracle_id, pin.min_sequence
    )


def load(path: str | os.PathLike[str], pin: Pin | None = None, *, draft: bool = False) -> Oracle:
    """Read and verify a release, zipped or not. Without a `pin`, no candidate can do better than incomplete.

    A folder that is no release is refused unless `draft` is true, and every record in it then counts as in force.
    """
    _need(_is_path(path), "path", "the path of a release or a folder")
    _need(type(draft) is bool, "draft", "True or False")
    with _one_error():
        pinned = _engine_pin(Pin() if pin is None else pin)
        oracle, release = opening.open_oracle(Path(path))
        pinned.verify(oracle, release)
    if release is None and not draft:
        raise OracleError(f"{path}: this is a draft, which nobody has approved; pass draft=True to load it anyway")
    return Oracle(
        slug=oracle.slug,
        title=oracle.title,
        hash=oracle.hash,
        sequence=release.sequence if release else None,
        open_questions=tuple(question.id for question in oracle.of_kind(Question)),
        warnings=oracle.warnings,
        _opened=(oracle, release, pinned),
    )


def check(
    oracle: Oracle,
    *candidates: str | os.PathLike[str],
    seed: int = 0,
    strict: bool = False,
    timeout: float = 5.0,
    time_limit: float | None = None,
    memory_mb: int = 1024,
    refusals: Sequence[str] = (),
    python: str | os.PathLike[str] | None = None,
    readable: Sequence[str | os.PathLike[str]] = (),
    confined: bool = True,
) -> Report:
    """Check candidates that are named as for the command, such as "rule.py:decide", each in a confined process.

    The options are the command's. A candidate that is wrong, crashes or does not load fails, and raises nothing.
    """
    _need(isinstance(oracle, Oracle), "oracle", "what load() gives")
    names = "one or more names such as 'rule.py:decide'; a function cannot be passed, since it runs in another process"
    _need(bool(candidates) and _are(candidates, _is_path), "candidates", names)
    _need(type(seed) is int, "seed", "a whole number")
    _need(type(strict) is type(confined) is bool, "strict and confined", "True or False")
    _need(_is_between(timeout, 0.001, 86400), "timeout", "seconds, from 0.001 to 86400")
    _need(time_limit is None or _is_between(time_limit, 0.001, 10**7), "time_limit", "seconds, or None")
    _need(type(memory_mb) is int and _is_between(memory_mb, 64, 10**6), "memory_mb", "a whole number, at least 64")
    _need(_are(refusals, _is_text), "refusals", "a list of exceptions' names")
    _need(python is None or _is_path(python), "python", "the path of an interpreter")
    _need(_are(readable, _is_path), "readable", "a list of paths")
    loaded, release, pin = oracle._opened
    running = Namespace(
        timeout=timeout,
        time_limit=time_limit,
        memory=memory_mb,
        refusal=refusals,
        python=os.fspath(python or Options.python),
        readable=list(map(Path, readable)),
        unconfined=not confined,
    )
    with _one_error():
        options = candidate_options(running, loaded)
        found = [find_candidate(os.fspath(name), options) for name in candidates]
        if reason := next(filter(None, (candidate.support.why_not for candidate in found)), ""):
            words = f"candidates are not confined, because {reason}. They can read the oracle, and do whatever you can."
            warnings.warn(words, RuntimeWarning, stacklevel=2)
        checked = engine.check(loaded, found, seed=seed, release=release, pin=pin, options=options)
        checked = strictly(checked) if strict else checked
        data = report_to_data(checked, iter)
        results = tuple(map(_result, data["candidates"]))
    return Report(verdict=data["verdict"], candidates=results, open_questions=oracle.open_questions, _checked=checked)


def _result(data: dict[str, Any]) -> CandidateResult:
    findings = ({key: each[key] for key in Finding.__annotations__} for each in _plain(list(data["findings"])))
    return CandidateResult(
        name=data["name"],
        hash=data["hash"],
        verdict=data["verdict"],
        incomplete_because=tuple(data["incomplete_because"]),
        findings=tuple(Finding(**each) for each in findings),
    )
