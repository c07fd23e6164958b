"""A converted draft, written as a folder that a person can read and edit."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from rules.canonical import present
from rules.contract.fields import Field
from rules.contract.numbers import numeral
from rules.errors import InputError
from rules.oracle.contract import CONTRACT_KEYS
from rules.oracle.files import ENTRY_POINTS, Zip, zipped
from rules.oracle.folder import read_folder
from rules.oracle.oracle import FORMAT, Oracle
from rules.wording import escaped

FILE_NAME = "oracle.yaml"


@dataclass(frozen=True)
class Draft:
    """`data` is what goes into oracle.yaml, and `model` is the file that gave its types."""

    data: dict[str, Any]
    dropped: tuple[str, ...]
    notes: tuple[str, ...]
    model: Path | None


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    # Only double quotes keep every kind of line break as it is.
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if text.isprintable() else '"')


def _number(dumper: yaml.SafeDumper, value: Fraction) -> yaml.Node:
    return dumper.represent_scalar(f"tag:yaml.org,2002:{'int' if value.denominator == 1 else 'float'}", numeral(value))


_Dumper.add_representer(str, _text)
_Dumper.add_representer(Fraction, _number)


def slug_from(stem: str, otherwise: str = "converted") -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", stem).lstrip("._-")[:80] or otherwise


def fields_as_written(fields: dict[str, Field]) -> dict[str, Any]:
    def written(field: Field) -> dict[str, Any]:
        inner = {"of": field.of and written(field.of), "fields": fields_as_written(field.fields)}
        return field.to_data() | {
            key: value for key, value in (inner | {"tolerance": field.tolerance}).items() if value
        }

    return {name: written(field) for name, field in fields.items()}


def source_files(oracle: Oracle) -> tuple[dict[str, str], dict[str, bytes]]:
    """Each source's path, and what goes there: its original, or else its text."""
    paths, files = {}, {}
    for number, (name, document) in enumerate(sorted(oracle.sources.items()), 1):
        ending = PurePosixPath(document.filename).suffix if name in oracle.originals else ".txt"
        paths[name] = f"sources/{number}-{re.sub(r'[^A-Za-z0-9]+', '-', name)[:40]}{ending}"
        files[paths[name]] = oracle.originals.get(name) or (document.text + "\n").encode()
    return paths, files


def frame_data(oracle: Oracle, paths: dict[str, str]) -> dict[str, Any]:
    """All of oracle.yaml but its tables and records."""
    periods = oracle.rulebook.periods
    sources = {
        name: {"file": path} | periods[name].to_data() if name in periods else path for name, path in paths.items()
    }
    head = {"format": FORMAT, "slug": oracle.slug} | present(title=oracle.title, sources=sources)
    fields = {side: fields_as_written(getattr(oracle.contract, side)) for side in ("inputs", "outputs")}
    return head | oracle.contract.to_data() | fields


def dump(data: Any, flow: bool | None = None) -> str:
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=120)
    return escaped(text)  # PyYAML leaves the marks that turn text round. They are in double quotes, so they read back.


def as_yaml(data: dict[str, Any], comments: Mapping[str, str] | None = None) -> str:
    """With a blank line before the contract and between records. `comments` go above the records with those ids."""

    def written(record: dict[str, Any]) -> str:
        lines = textwrap.wrap(
            escaped(" ".join((comments or {}).get(record["id"], "").split())), 116, break_on_hyphens=False
        )
        return "".join(f"  # {line}\n" for line in lines) + dump({"records": [record]}).removeprefix("records:\n")

    contract = {key: data[key] for key in CONTRACT_KEYS if key in data}
    head = {key: value for key, value in data.items() if key not in (*contract, "records")}
    records = "\n".join(map(written, data["records"]))
    return f"{dump(head)}\n{dump(contract)}\nrecords:\n{records}"


def _content(draft: Draft) -> bytes:
    return as_yaml(draft.data).encode(errors="replace")


def _read(content: bytes) -> Oracle:
    return read_folder(Zip(zipped({FILE_NAME: content})))


def read_draft(draft: Draft) -> Oracle:
    return _read(_content(draft))


def write_draft(draft: Draft, folder: Path) -> Oracle:
    """Nothing is written unless it reads back as an oracle."""
    for name in ENTRY_POINTS:
        if (folder / name).exists():
            raise InputError("an oracle is already here; choose another folder", str(folder / name))
    content = _content(draft)
    oracle = _read(content)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / FILE_NAME).open("xb") as stream:
            stream.write(content)
    except OSError as error:
        raise InputError(f"the draft cannot be written: {error.strerror}", str(folder)) from None
    return oracle
