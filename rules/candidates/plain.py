"""The JSON that commands and endpoints are sent: exact numerals and ISO dates, with none of the hosts' tags."""

import re

# Within a JSON string every quotation mark is escaped, so no text can be mistaken for a tag.
_TAGGED = re.compile(r'\{"\$(?:number|integer)":"([^"]*)"\}|\{"\$date":("[^"]*")\}')
REPLIES = frozenset({"value", "refused", "invalid", "error"})
EXPECTED = 'an object with one key: "value", "refused" or "error"'


def untagged(request: str) -> str:
    return _TAGGED.sub(r"\1\2", request) if '"$' in request else request
