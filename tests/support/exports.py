"""Oracles that are hard to export, and ways to look at what was exported."""

import io
import json
import zipfile

from rules.oracle.opening import open_oracle

AWKWARD_TEXTS = [
    *("=1+1", "+44 20", "-x", "@SUM(A1)", "＝1+1", "\t=1", "a;=1+1", "one\n- two", "'=1", '"=1"', '"quoted"', '"'),
    *("", " ", " padded ", "a\r\nb", "a\rb", "\x07bell", "_x000D_", "\ufeffmark", "a\u2028b", "tail\x1a", "#N/A"),
    *("007", "1.10", "1e3", "TRUE", "null", "NULL", "none", "unknown", "refused", "empty", "~", "2026-01-01"),
    *('{"none": true}', "[1]", "{", "a,b", "😀é", "<b>&amp;</b>", '"); import os; ("', "`${process.exit(1)}`"),
    *("__import__('os')", "!!python/name:os.system", "]]>"),
]


def write_oracle(folder, **data):
    """JSON is YAML too, as long as no character is escaped as a surrogate pair."""
    folder.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"format": 1, "slug": "made"} | data, ensure_ascii=False)
    for mark in "\ufeff\u2028\u2029\x85\x7f":
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    (folder / "oracle.yaml").write_text(text)
    return folder


def awkward_oracle(folder):
    """Each text is an input, an answer, an item, a reason and a note."""
    records = [
        {
            "id": f"text-{number}",
            "kind": "case",
            "given": {"text": text, "items": [text], "sign": "-"},
            "expect": {"echo": text},
            "because": text,
            "story": text,
            "notes": {"remark": text} if text.strip() else {},
            "basis": "local",
        }
        for number, text in enumerate(AWKWARD_TEXTS)
    ]
    inputs = {
        "text": {"type": "text", "may_be_unknown": True},
        "items": {"type": "list", "of": {"type": "text"}},
        "sign": {"type": "choice", "choices": ["+", "-", "=A1"]},
    }
    return write_oracle(
        folder, title="=cmd|' /C calc'!A0", inputs=inputs, outputs={"echo": {"type": "text"}}, records=records
    )


def digests_in(path):
    return open_oracle(path)[0].digests


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(response.getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}
