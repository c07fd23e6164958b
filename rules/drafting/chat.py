"""Asking a model. It is given no tools, so all that it can return is text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.drafting.endpoint import MAX_TOKENS, SECTION_SIZE, Endpoint
from rules.drafting.faults import ModelFault
from rules.drafting.schemas import Schema, without_bounds
from rules.errors import InputError, shorten
from rules.oracle.structured_text import read_json
from rules.wording import escaped

Message = dict[str, str]
FORMATS = ("json_schema", "schema_without_bounds", "json_object", "text")  # The strictest first.
_TOO_LONG = ("context_length", "context length", "context size", "context_size", "context window", "too long")
# Where a chat template opens the tag, only its end is in the reply. No JSON string holds a line break beside it.
_END_OF_REASONING = re.compile(r"^</think>|</think>[ \t\r]*$", re.MULTILINE)


@dataclass(frozen=True)
class Reply:
    text: str
    is_cut_off: bool = False

    def cut_off(self) -> ModelFault:
        return ModelFault("cut_off", f"raise {MAX_TOKENS}, or lower {SECTION_SIZE}")


class Model:
    """Keep one for a whole job, since it remembers what the endpoint turned down.

    `tick` is called about once a second, in the caller's thread, while waiting or screening. It may raise to cancel.
    """

    def __init__(self, endpoint: Endpoint, tick: Callable[[], object] = lambda: None) -> None:
        self.endpoint, self.tick = endpoint, tick
        self.format = FORMATS[0]
        self._limit_name = "max_tokens"  # Every server knows it, but OpenAI's newer models want the other name.

    def ask(self, messages: list[Message], schema: Schema | None = None) -> Reply:
        """Raises ModelFault."""
        from rules.drafting.sending import Refusal, send  # The client is slow to import.

        form = self.format if schema else "text"
        while True:
            request = {"messages": messages, self._limit_name: self.endpoint.max_tokens} | _asking_for(form, schema)
            try:
                body = send(self.endpoint, request, self.tick)
            except Refusal as refusal:
                words = refusal.words.lower()
                if refusal.status == 413 or any(sign in words for sign in _TOO_LONG):
                    raise ModelFault("too_long", f"lower {SECTION_SIZE} or {MAX_TOKENS} ({refusal})") from None
                if "max_completion_tokens" in words and self._limit_name == "max_tokens":
                    self._limit_name = "max_completion_tokens"
                elif self._limit_name in words:
                    raise ModelFault("rejected", f"{refusal}; lower {MAX_TOKENS}") from None
                elif form == "text":
                    raise ModelFault("rejected", str(refusal)) from None
                else:  # Servers word a format that they lack in too many ways to tell it from other causes.
                    form = FORMATS[FORMATS.index(form) + 1]
            else:
                self.format = form if schema else self.format
                return self._reply_in(body)

    def _reply_in(self, body: bytes) -> Reply:
        try:
            choice = read_json(body.decode(errors="replace"))["choices"][0]
            message, ending = choice["message"], choice.get("finish_reason")
            content, refusal = message.get("content") or "", message.get("refusal")
            if isinstance(content, list):
                content = "".join(part["text"] for part in content if part["type"] == "text")
            content = content.strip()
        except (InputError, LookupError, TypeError, AttributeError):
            raise ModelFault(
                "malformed", f"{self.endpoint.host} did not answer as a chat completions endpoint does; check the URL"
            ) from None
        if refusal or ending == "content_filter":
            why = self.endpoint.without_key(str(refusal or "the endpoint's content filter stopped it"))
            raise ModelFault("refused", escaped(shorten(why, 300)))
        if content.startswith("<think>"):  # Some servers leave a model's reasoning in its reply.
            content = content.partition("</think>")[2]
        else:
            content = _END_OF_REASONING.split(content, maxsplit=1)[-1]
        if len(self.endpoint.key) >= 16:  # A shorter one, such as "none", may be an ordinary word.
            content = self.endpoint.without_key(content)
        return Reply(content, ending == "length")


def _asking_for(form: str, schema: Schema | None) -> dict[str, Any]:
    if form == "text" or not schema:
        return {}
    if form == "json_object":
        return {"response_format": {"type": form}}
    wanted = {"name": "proposals", "strict": True, "schema": schema if form == FORMATS[0] else without_bounds(schema)}
    return {"response_format": {"type": "json_schema", "json_schema": wanted}}
