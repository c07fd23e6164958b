"""Small oracles and candidates, written where a test needs them."""

from textwrap import dedent

from rules.candidates.candidate import Options, find_candidate
from rules.checking.check import check
from rules.checking.report_data import report_to_data
from rules.contract.fields import read_fields
from rules.language.scope import Scope
from rules.oracle.files import Zip, zipped
from rules.oracle.folder import read_folder
from rules.oracle.structured_text import read_yaml

HEAD = "format: 1\nslug: test\n"


def oracle_of(text, **files):
    """`text` is oracle.yaml from its third line. A keyword such as cases_csv adds the file cases.csv."""
    named = {".".join(name.rsplit("_", 1)): content for name, content in files.items()}
    named["oracle.yaml"] = HEAD + dedent(text).lstrip("\n")
    return read_folder(
        Zip(zipped({name: each if isinstance(each, bytes) else each.encode() for name, each in named.items()}))
    )


def scope_of(inputs, outputs="out: {type: integer}"):
    return Scope(read_fields(read_yaml(dedent(inputs))), read_fields(read_yaml(outputs), output=True))


def candidate_in(folder, code, name="rule.py:rule", **options):
    (folder / name.partition(":")[0]).write_text(dedent(code).lstrip("\n"))
    return find_candidate(name, Options(**options), folder)


def checked(folder, oracle, code, name="rule.py:rule", **options):
    """One candidate's part of the JSON report."""
    return report_to_data(check(oracle, [candidate_in(folder, code, name, **options)]))["candidates"][0]


def outcomes(result):
    return {record["id"]: record["outcome"] for record in result["records"]}
