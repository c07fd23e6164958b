"""A small oracle and trusted code, for `audit-tests`."""

import pytest

from tests.support.planted import written

ORACLE = """
    format: 1
    slug: adults
    sources: {law: law.md}
    inputs: {age: {type: integer, min: 0, max: 120}}
    outputs: {adult: {type: boolean}}
    records:
      - {id: eighteen, kind: case, given: {age: 18}, expect: {adult: true}}
"""
TRUSTED = {
    "oracle/oracle.yaml": ORACLE,
    "oracle/law.md": "A person of 18 or over is an adult.",
    "trusted/reference.py": "def decide(age):\n    return age >= 18",
    "trusted/reference.cjs": "exports.decide = (age) => age >= 18;",
}


@pytest.fixture
def audit(command, tmp_path):
    def run(files, *more, suite="work/tests", trusted=None):
        written(tmp_path, TRUSTED | {f"work/{name}": text for name, text in files.items()})
        suffix = "py" if next(iter(files)).endswith(".py") else "cjs"
        trusted = f"{tmp_path}/" + (trusted or f"trusted/reference.{suffix}:decide")
        return command("audit-tests", tmp_path / "oracle", tmp_path / suite, trusted, *more)

    return run
