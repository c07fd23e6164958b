import json
from types import SimpleNamespace

import pytest

from oracle_review.cli.main import main


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, data=json.loads(out) if "--json" in arguments else None)

    return run
