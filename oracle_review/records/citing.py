"""The part of a form that collects passages: those kept, those selected in the source, and one pasted."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms

from oracle_review.sources.models import SourceRevision
from oracle_review.sources.rendering import Excerpt, Pane
from rules import shapes
from rules.citation import Citation, read_citations, tidy
from rules.documents.passages import cite, locate, occurrences
from rules.errors import InputError, Problems, quoted
from rules.oracle.structured_text import read_json


def _letters(text: str) -> str:
    """A browser's selection has its own white space, and no bars between the cells of a table."""
    return "".join(text.replace("|", "").split())


class CitingFields:
    """Each passage travels as the JSON of a citation, or of a selection: {source, start, end, quote}."""

    def __init__(self, form: forms.BaseForm, sources: dict[str, SourceRevision], initial: list[Any]) -> None:
        self.form, self.sources = form, sources
        self.documents = {name: source.document for name, source in sources.items()}
        self.sent: list[str] = form.data.getlist("cite") if form.is_bound else list(map(json.dumps, initial))  # type: ignore[attr-defined]
        form.fields["cites"] = forms.CharField(
            required=False, label="Or paste a quote", widget=forms.TextInput({"autocomplete": "off"})
        )

    def _citation(self, sent: str) -> Citation:
        raw = shapes.mapping(read_json(sent), required=("source", "quote"))
        document = self.documents.get(shapes.text(raw["source"]))
        if "start" not in raw or document is None:
            return read_citations({key: value for key, value in raw.items() if key not in ("start", "end")})[0]
        start, end = shapes.count(raw["start"]), shapes.count(raw.get("end"))
        if _letters(document.text[start:end]) != _letters(shapes.text(raw["quote"])):
            raise InputError(f"{quoted(raw['quote'])} is not at that place in the source; select it again")
        return cite(raw["source"], document, start, end)

    def _pasted(self, quote: str) -> Citation:
        citations, causes = [], []
        for name in self.documents:
            citation = Citation(name, tidy(quote))
            if (count := len(occurrences(self.documents[name], citation))) > 1:
                raise InputError(f"that quote stands {count} times in {name}; select it there, or quote more of it")
            try:
                locate(citation, self.documents)
                citations.append(citation)
            except InputError as error:
                causes.append(str(error))
        if len(citations) != 1:
            raise InputError(
                "that quote is in several sources; select it in one"
                if citations
                else "; ".join(causes) or "add a source first"
            )
        return citations[0]

    def read(self) -> list[dict[str, Any]]:
        citations, problems = [], Problems()
        for sent in self.sent:
            with problems.at("cites"):
                citations.append(self._citation(sent))
        with problems.at("cites"):
            citations += [self._pasted(quote)] if (quote := self.form.cleaned_data.get("cites")) else []
        problems.raise_any()
        return [citation.to_data() for citation in dict.fromkeys(citations)]

    def _kept(self) -> Iterator[tuple[str, Excerpt]]:
        for sent in self.sent:
            with suppress(InputError):  # `read` reports it.
                passage = locate(self._citation(sent), self.documents)
                yield sent, Excerpt(self.sources[passage.source], passage.start, passage.end)

    @property
    def chips(self) -> list[tuple[str, str]]:
        return [(sent, excerpt.quote) for sent, excerpt in self._kept()]

    @property
    def panes(self) -> list[Pane]:
        return Pane.of_all(self.sources, [excerpt for _, excerpt in self._kept()])


def selections_in(query: Any) -> list[Any]:
    """Selections handed over in a link, as from the source's own page."""
    return [read_json(sent) for sent in query.getlist("cite")]
