"""How the text of `hostile` would show that it had become more than text, in each kind of file.

Each function lists the faults, and raises if the file cannot be read at all.
"""

import ast
import csv
import io
import json
import re
import zipfile
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import lxml.html
import openpyxl
import yaml

from tests.support.hostile import MARK

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u2028\u2029]")
_FORMULA = re.compile(r"\s*[=+\-@]zq")
_ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post")


def _around(pattern, text):
    return [repr(text[max(found.start() - 60, 0) : found.end() + 20]) for found in re.finditer(pattern, text)][:3]


def in_plain_text(text):
    """On a terminal or in an email, where nothing may move the cursor, turn the words round, or start a line."""
    return _around(_CONTROL, text) + _around(r"(?m)^Zq:", text)


def _is_ours(address):
    parts = urlsplit(address.removeprefix("http://testserver"))
    is_local = not (parts.scheme or parts.netloc) or address.startswith("data:")
    return is_local and "zq" not in parse_qs(parts.query) and MARK not in address and "zq" not in parts.path[:4]


def in_html(text):
    faults = _around(f"{MARK}|zq!", text)  # The second is what a template would make of it.
    for element in lxml.html.fromstring(f"<div>{text}</div>" if "<html" not in text else text).iter("*"):
        faults += [f"a script: {element.text}"] * bool(element.tag == "script" and element.text)
        for key, value in element.attrib.items():
            is_injected = key.startswith(("zq", "on", "hx-on")) or (key == "style" and "zq" in value)
            if is_injected or (key in _ADDRESSES and not _is_ours(value)):
                faults.append(f"<{element.tag} {key}={value!r}>")
    return faults


def _in_csv(text):
    """A spreadsheet splits at whichever of these its locale says."""
    rows = (row for mark in ",;\t" for row in csv.reader(io.StringIO(text, newline=""), delimiter=mark))
    return [f"a formula: {cell!r}" for row in rows for cell in row if _FORMULA.match(cell)][:3]


def _in_xlsx(content):
    cells = (cell for sheet in openpyxl.load_workbook(io.BytesIO(content)) for row in sheet for cell in row)
    return [f"a formula or link: {cell.value!r}" for cell in cells if cell.data_type == "f" or cell.hyperlink]


def _in_xml(content):
    elements = ElementTree.fromstring(content).iter()
    return [each.tag for each in elements if each.tag.endswith("zq") or "zq" in each.attrib]


def _in_data(data):
    """A line that had broken out of its text would be a key."""
    if isinstance(data, dict):
        return ["the key Zq"] * ("Zq" in data) + _in_data(list(data.values()))
    return [fault for each in data for fault in _in_data(each)] if isinstance(data, list) else []


def _in_zip(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    paths = {name: PurePosixPath(name) for name in archive.namelist()}
    faults = [
        name for name, path in paths.items() if path.is_absolute() or ".." in path.parts or not name.isprintable()
    ]
    return faults + [f"{name}: {fault}" for name in paths for fault in in_file(name, archive.read(name))]


def in_file(name, content):
    """A source is handed back as it came."""
    path, text = PurePosixPath(name), content.decode("utf-8-sig", "replace")
    match path.suffix:
        case ".zip":
            return _in_zip(content)
        case ".html":
            return in_html(text)
        case ".csv":
            return _in_csv(text)
        case ".xlsx":
            return _in_xlsx(content)
        case ".xml":
            return _in_xml(content)
        case ".json":
            return _in_data(json.loads(text))
        case ".jsonl":
            return _in_data([json.loads(line) for line in text.split("\n") if line])
        case ".yaml":
            return _in_data(yaml.safe_load(text)) + in_plain_text(text)
        case ".py" | ".cjs" if "zq" not in name:  # Generated code holds none of it.
            assert path.suffix == ".cjs" or ast.parse(text)
            return _around("zq", text)
    return _around(_CONTROL, text) if path.stem == "README" else []  # It is wrapped, so any word may start a line.


def in_reply(reply, content):
    faults = [f"{key}: {value!r}" for key, value in reply.items() if key == "Zq" or not value.isprintable()]
    faults += [f"it leads to {reply['Location']}"] if not _is_ours(reply.get("Location", "")) else []
    faults += [f"status {reply.status_code}"] * (reply.status_code >= 500)
    faults += ["its type may be guessed"] * (reply.get("X-Content-Type-Options") != "nosniff")
    if "Content-Disposition" in reply:
        (header := Message())["Content-Disposition"] = reply["Content-Disposition"]
        keys = [key for key, _ in header.get_params(header="Content-Disposition")]
        faults += [reply["Content-Disposition"]] * (keys not in (["attachment", "filename"], ["inline", "filename"]))
        return faults + in_file(header.get_filename(), content)
    suffix = {"text/html": "html", "application/json": "json"}.get(reply.get("Content-Type", "").partition(";")[0])
    return faults + (in_file(f"reply.{suffix}", content) if suffix and content else [])
