"""Which local files an agent can have sent, and how results are kept to a size that it can read."""

import io
import json
import zipfile

import pytest

from oracle_review.cli.main import main, parser
from oracle_review.cli.mcp_results import Records
from oracle_review.cli.remote_packing import submission_within
from rules.errors import InputError

CALL = ["mcp", "--server", "http://127.0.0.1", "--oracle", "cohort"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACLE_REVIEW_HOME", str(tmp_path / "project/data"))
    inside = "rule.py logic.py rates.csv unnamed.csv .env.json .private/rule.py data/rule.py data/key.pem deep/er/a.py"
    for name in ("outside.py", "outside.csv", *(f"project/{name}" for name in inside.split())):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("")
    for link, target in {"link.py": "../outside.py", "link.csv": "../outside.csv", "up": "..", "in": "deep/er"}.items():
        (tmp_path / "project" / link).symlink_to(target)
    return tmp_path / "project"


def test_a_candidate_takes_only_what_it_names_and_nothing_hidden_private_or_outside(project):
    named = [
        "rates.csv",
        ".env.json",
        "link.csv",
        "../outside.csv",
        "data/key.pem",
        str(project.parent / "outside.csv"),
    ]
    (project / "rule.py").write_text(f"import logic, link, up.outside\nFILES = {named}\n")
    for file in ("rule.py", str(project / "rule.py"), "in/../../rule.py"):
        _, content = submission_within(project, file, "decide").file
        assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["logic.py", "rates.csv", "rule.py"]


def test_a_path_that_leaves_the_folder_is_refused_alike_whether_or_not_it_exists(project):
    outside = ("../outside.py", "../absent.py", str(project.parent / "outside.py"), "link.py", "up/outside.py")
    for file in (*outside, ".private/rule.py", "data/rule.py"):
        with pytest.raises(InputError, match="must be within"):
            submission_within(project, file, "decide")
    for file, words in {"rates.csv": "end in .py", "cmd:rule.py": "alone", "a\0.py": "alone", "no.py": "read"}.items():
        with pytest.raises(InputError, match=words):
            submission_within(project, file, "decide")


def test_a_package_that_reaches_beyond_the_folder_is_refused(project):
    for folder in ("deep", "deep/er"):
        (project / folder / "__init__.py").touch()
    with pytest.raises(InputError, match="all that it imports"):
        submission_within(project / "deep/er", "a.py", "decide")


def test_the_folder_must_be_a_projects_own(project, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(project))
    assert parser(CALL).parse_args([*CALL, "--folder", "~/deep"]).folder == (project / "deep").resolve()
    monkeypatch.chdir(project)
    for written in ("~", ".", "..", "/", "", "absent", "rule.py"):
        with pytest.raises(SystemExit, match="2"):
            main([*CALL, "--folder", written])
        assert "--folder" in capsys.readouterr().err.splitlines()[-1]


def test_a_large_page_is_shortened_and_says_so_but_keeps_every_record():
    record = {"state": "approved", "in_force": True, "hidden": False, "page": ""}
    content = {"because": "long " * 20_000, "codes": list(range(10_000)), "table": {str(n): n for n in range(10_000)}}
    records = [record | {"id": f"{number}-{'x' * 190}", "content": content} for number in range(20)]
    page = Records(count=20, next_page=None, records=records).fitted()
    assert page.shortened and len(json.dumps(page.model_dump(), ensure_ascii=False)) <= page.room
    assert [each.id for each in page.records] == [each["id"] for each in records]
    assert page.records[0].content["because"].endswith("more characters)")
