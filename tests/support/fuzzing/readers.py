"""The shortest way to give some input to each of the real readers."""

import json
import zipfile
from pathlib import Path

from oracle_review.backups import archive as backup
from rules.canonical import sha256
from rules.dmn.program import compile_model
from rules.exchange.tck import convert_tck
from rules.language.bind import bind
from rules.language.evaluate import evaluator
from rules.language.parse import parse
from rules.language.words import condition_words
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.state_file import load_contract
from rules.tables.formats import open_book
from tests.support import dmn, releases
from tests.support.fuzzing.bombs import (
    packed,
    with_records,
)
from tests.support.oracles import HEAD


def zipped_oracle(content):
    return read_oracle(Zip(content))[0]


def oracle(files):
    return zipped_oracle(packed(files))


def written(name, content="", size=None):
    """A file of a given `size` is sparse."""
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
        file.truncate(size)
    return Path(name)


def release_with(name, change):
    files = releases.signed()
    return oracle({each: files[each] for each in files if "manifest" not in each} | {name: change(files[name])})


def assertion(then, *others):
    return oracle(with_records({"kind": "assertion", "then": then}, *others))


def evaluated(text, *others, **given):
    scope = oracle(with_records(*others)).rulebook.scope
    return evaluator(bind(parse(text), scope, None))(given)


def in_words(text):
    return condition_words(parse(text), oracle(with_records()).rulebook.scope)


def with_input(field):
    return oracle({"oracle.yaml": f"{HEAD}inputs: {{a: {field}}}\noutputs: {{b: {{type: text}}}}"})


def with_pattern(pattern):
    return with_input(json.dumps({"type": "text", "pattern": pattern}))


def workbook(parts):
    return open_book(packed(parts))


def cell(kind, text):
    head = f"{HEAD}inputs: {{a: {{type: {kind}}}}}\noutputs: {{b: {{type: text}}}}\ntables: [c.csv]"
    return oracle({"oracle.yaml": head, "c.csv": "a,b\n" + "".join(f'"{text}{at}",x\n' for at in range(5))})


def model(content):
    return compile_model(content.encode(), dmn.contract_of("n: {type: number}", "out: {type: number}"))


def feel(text):
    return model(dmn.model(dmn.decision("Out", text)))


def tck(content):
    return convert_tck(written("tests.xml", content))


def state_contract(**keys):
    return load_contract(written("state.yaml", json.dumps({"format": 1} | keys)))


def backup_of(member, content, method=zipfile.ZIP_DEFLATED):
    head = {"oracle_review_backup": 1, "version": "", "made": "", "migrations": [], "columns": {}, "rows": {}}
    manifest = json.dumps(head | {"digests": {member: sha256(content).removeprefix("sha256:")}})
    with backup.opened(written("backup.zip", packed({backup.MANIFEST: manifest, member: content}, method=method))):
        pass


def with_quote(source, quote):
    files = with_records({"kind": "question", "asks": "So?", "cites": [{"source": "s", "quote": quote}]}, s=source)
    return oracle(files | {"oracle.yaml": files["oracle.yaml"] + "\nsources: {s: s}"})
