"""What is large or repetitive, but sound, must not be taken for an excess."""

import json

from oracle_review.backups import archive as backup
from rules.oracle.files import Zip, zipped
from rules.oracle.snapshot import RECORDS, snapshot_files
from rules.zips import MAX_TIGHT_BYTES
from tests.support.fuzzing.bombs import MB, squeezed, with_records
from tests.support.fuzzing.readers import assertion, evaluated, oracle

GIVEN = {"n": 1, "word": "a", "ns": [0] * 1500}


def test_a_zip_that_we_write_opens_again_however_tightly_it_would_pack():
    files = {"oracle.yaml": b"format: 1", "blank": bytes(MAX_TIGHT_BYTES + 1)}
    assert Zip(zipped(files)).read("blank") == files["blank"]


def test_a_stored_snapshot_of_cases_with_long_lists_of_zeros_opens():
    files = snapshot_files(oracle(with_records({"kind": "case", "given": GIVEN, "expect": {"out": 1}})))
    records = b"".join(files[RECORDS].replace(b'"r0"', b'"r%d"' % at) for at in range(2000))
    content = squeezed(files | {RECORDS: records})
    assert len(records) > MAX_TIGHT_BYTES and len(records) > 300 * len(content)
    assert Zip(content).read(RECORDS) == records


def test_a_backup_of_the_most_repetitive_table_opens(tmp_path):
    with backup.writing(tmp_path / "backup.zip") as archive:
        _, digest = backup.add(archive, "tables/a.jsonl", [b"A" * MB] * 6)
        head = {"oracle_review_backup": 1, "version": "", "made": "", "migrations": [], "columns": {}, "rows": {}}
        archive.writestr(backup.MANIFEST, json.dumps(head | {"digests": {"tables/a.jsonl": digest}}))
    with backup.opened(tmp_path / "backup.zip") as (_, manifest):
        assert list(manifest.digests) == ["tables/a.jsonl"]


def test_a_large_table_may_be_used_often_beside_a_tolerance():
    table = {"kind": "definition", "name": "rate", "table": {str(at): at for at in range(5000)}}
    assert assertion("out == " + " + ".join(["(" + " + ".join(["rate[n]"] * 15) + ")"] * 15), table).records


def test_one_set_is_read_as_each_type_that_is_sought_in_it():
    codes = {"kind": "definition", "name": "codes", "set": ["07", "8"]}
    assert evaluated("[n in codes, word in codes, len(codes) == 2]", codes, n=7, word="7") == (True, False, True)


def test_a_long_list_is_summed_and_looped_over():
    assert evaluated("sum(x / 3 for x in ns for y in [1, 2])", ns=tuple(range(10_000))) == 33_330_000
