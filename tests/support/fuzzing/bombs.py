"""Small files that stand for far more, made at little cost."""

import io
import json
import struct
import zipfile

from tests.support.oracles import HEAD

MB = 1_000_000
CONTRACT = """\
inputs: {n: {type: integer}, word: {type: text}, ns: {type: list, of: {type: integer}}}
outputs: {out: {type: number, tolerance: 0.1}}
"""
ONE_CELL = '<row r="{}"><c r="C1" t="s"><v>0</v></c></row>'
_LINKS = '<r><Relationship Id="1" Type="worksheet" Target="sheet.xml"/><Relationship Id="2" Type="sharedStrings" '


def packed(files, claimed=None, method=zipfile.ZIP_STORED):
    """`claimed` has the unpacked sizes that the zip's directory gives in place of the true ones."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, size in (claimed or {}).items():
            archive.getinfo(name).file_size = size
    return buffer.getvalue()


def squeezed(files, claimed=None):
    return packed(files, claimed, zipfile.ZIP_DEFLATED)


def crowded(count):
    """A zip whose directory lists one file this many times."""
    content = packed({"a": ""})
    start, end = content.index(b"PK\x01\x02"), content.index(b"PK\x05\x06")
    directory = content[start:end] * count
    return content[:start] + directory + struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, len(directory), start, 0)


def folder(text, **files):
    return {"oracle.yaml": HEAD + CONTRACT + text} | files


def with_records(*records, **files):
    listed = [{"id": f"r{at}", "because": "So.", "basis": "local"} | each for at, each in enumerate(records)]
    return folder(f"records: {json.dumps(listed)}", **files)


def definitions(first, step, count):
    """Named d0, d1 and so on. In `step`, {0} is the one before."""
    means = [first, *(step.format(f"d{at}") for at in range(count))]
    return [{"kind": "definition", "name": f"d{at}", "means": each} for at, each in enumerate(means)]


def nested(form, inmost, times):
    for _ in range(times):
        inmost = form.replace("_", inmost)
    return inmost


def aliases(form, inmost, times):
    """In `form`, _ is an alias of the level before. The last level is named `top`."""
    names = [*(f"a{at}" for at in range(times)), "top"]
    values = [inmost, *(form.replace("_", f"*{name}") for name in names[:-1])]
    return "[" + ", ".join(f"&{name} {value}" for name, value in zip(names, values, strict=True)) + "]"


def xlsx_parts(sheet, strings=""):
    return {
        "xl/workbook.xml": '<w><sheet name="S" id="1"/></w>',
        "xl/_rels/workbook.xml.rels": _LINKS + 'Target="strings.xml"/></r>',
        "xl/sheet.xml": sheet,
        "xl/strings.xml": f"<sst><si><t>{strings}</t></si></sst>",
    }


def merged(last_row, span):
    return xlsx_parts(f'<a>{ONE_CELL.format(1)}{ONE_CELL.format(last_row)}<mergeCell ref="{span}"/></a>', "a")


def chained_tables(count):
    return {f"t{at}": {"key": ["a"], "refers": {"a": f"t{at + 1}"}} for at in range(count)} | {
        f"t{count}": {"key": "a"}
    }


def ods_parts(rows=1, columns=1, cell="<p>x</p>", before=""):
    cells = f'{before}<table-cell table:number-columns-repeated="{columns}">{cell}</table-cell>'
    content = f'<table><table-row table:number-rows-repeated="{rows}">{cells}</table-row></table>'
    return {"META-INF/manifest.xml": "", "content.xml": content}


def entities(body):
    levels = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(10))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]>{body.replace("_", "&e10;")}'


def circular_xls():
    """A compound file whose workbook lies in a short sector that names itself as the next."""

    def entry(name, kind, child, first, size):
        spelt = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBBiii36xii4x", spelt, len(spelt), kind, 1, -1, -1, child, first, size)

    head = struct.pack(
        "<8s16x5H10x8i", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, 2, 1, -2, 0
    )
    sectors = [struct.pack("<4i", -3, -2, -2, -2), entry("Root Entry", 5, 1, 3, 512) + entry("Workbook", 2, -1, 0, 64)]
    return (
        head + struct.pack("<109i", 0, *[-1] * 108) + b"".join(each.ljust(512, b"\0") for each in [*sectors, b"", b""])
    )
