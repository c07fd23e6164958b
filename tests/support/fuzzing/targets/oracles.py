"""An oracle's folder, and a release."""

import json
from functools import cache, partial

from rules.errors import InputError, within
from rules.oracle import signing
from rules.oracle.files import Zip, zipped
from rules.oracle.opening import open_oracle, read_oracle
from rules.oracle.records import Case
from rules.oracle.release import MANIFEST, SIGNATURE
from rules.oracle.sentences import record_words
from rules.oracle.snapshot import INDEX, RECORDS, read_snapshot, snapshot_files
from rules.oracle.structured_text import read_yaml
from tests.support import releases
from tests.support.fuzzing.mutations import (
    changed_bytes,
    changed_tokens,
    changed_tree,
    encoded,
)
from tests.support.places import COHORT, EVERY_FEATURE, HOUSEHOLD, SHOP

KEYS = """as_of periods file from until succeeds tables code candidate covers edit where to item set of pattern places
    min max min_length optional relative_tolerance between one_of not about within like notes held_back kind means
    list group text date add_item remove_item reverse reference baseline excluded rules refers only_if by order_by
    date_format sheet header_row last_row join units values ignore blanks decimal dates columns""".split()  # noqa: SIM905
_YAML = ["&a", "*a", "<<:", "!!binary", "? ", "- ", ": ", "|", ">-", "---", "...", "%YAML 1.1", "#", '"\\0"', '"\\x']


def changed_document(random, text, vocabulary=KEYS):
    match random.randrange(10):
        case 0:
            return changed_bytes(random, text.encode())
        case 1:
            return encoded(changed_tokens(random, text, _YAML))
    return json.dumps(changed_tree(random, tree_of(text), vocabulary)).encode()


@cache
def tree_of(text):
    return json.loads(text) if text.startswith("{") else read_yaml(text)


@cache
def files_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def read_zip(content):
    """What is accepted must also go into words, and come back from a snapshot."""
    try:
        with within("the.zip"):
            files = Zip(content)
        oracle, release = read_oracle(files)
    except InputError as error:
        if str(error).startswith("the release has been changed"):  # Its words name the files and records.
            raise InputError(str(error), "the.zip") from None
        raise
    try:
        for record in oracle.records:
            if not isinstance(record, Case):
                record_words(record, oracle.rulebook)
        if release:
            [each.words() for each in (release.standing.policy, *release.standing.samples)]
        assert read_snapshot(Zip(zipped(snapshot_files(oracle), 0))).hash == oracle.hash
    except InputError as error:
        raise AssertionError(f"it was accepted, but then: {error}") from None
    return oracle


def folder(random):
    files = files_in(random.choice([EVERY_FEATURE, EVERY_FEATURE, COHORT, HOUSEHOLD]))
    changed = changed_document(random, files["oracle.yaml"].decode())
    return partial(read_zip, zipped(files | {"oracle.yaml": changed}, 0))


@cache
def _releases():
    return [releases.signed(open_oracle(path, None)[0]) for path in (EVERY_FEATURE, SHOP / "oracle")]


def release(random):
    """Anyone can sign, so a changed manifest is mostly signed again, and changed records often come with none."""
    files = dict(random.choice(_releases()))
    name = random.choice([RECORDS, RECORDS, INDEX, MANIFEST, "the zip"])
    if name == "the zip":
        content = zipped(files)
        start = random.choice([0, content.index(b"PK\x01\x02")])
        return partial(read_zip, content[:start] + changed_bytes(random, content[start:]))
    parts = files[name].split(b"\n") if name == RECORDS else [files[name]]
    at = random.choice([at for at, part in enumerate(parts) if part])
    parts[at] = changed_document(random, parts[at].decode())
    if name == RECORDS and random.random() < 0.5:
        parts[at] = parts[at].replace(b'": ', b'":').replace(b', "', b',"')  # As the quick reader wants it.
    files[name] = b"\n".join(parts)
    if name == MANIFEST and random.random() < 0.8:
        files[SIGNATURE] = signing.sign(releases.OURS, files[name].decode(errors="replace")).encode()
    elif random.random() < 0.7:
        del files[MANIFEST], files[SIGNATURE]
    return partial(read_zip, zipped(files, 0))
