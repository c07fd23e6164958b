"""The examples in the docs, for tests to run."""

import re

from tests.support.places import ROOT

DOCS = ROOT / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def example(page, language):
    return examples(page, language)[0]
