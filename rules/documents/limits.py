"""How much of a source is read."""

from rules.errors import InputError

MAX_SOURCE_BYTES = 50_000_000
MAX_TEXT_BYTES = 10_000_000  # Of a text or Markdown file.
MAX_CHARACTERS = 10_000_000
MAX_UNPACKED_BYTES = 100_000_000  # Of a Word file's text and styles. Its pictures are never unpacked.
MAX_PAGES = 3_000
MAX_NESTING = 200
MAX_COLUMNS = 1_000
MAX_SECONDS = 300
MAX_QUIET_SECONDS = 30  # With no page or paragraph finished.
MAX_MEMORY_BYTES = 2 * 2**30


def check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise InputError(f"its text is longer than the limit of {MAX_CHARACTERS:,} characters; split it into parts")


def too_deep() -> InputError:
    return InputError(f"its parts are nested deeper than the limit of {MAX_NESTING}; print it to a PDF, and add that")
