"""The examples in the docs, for tests to run."""

import re

from tests.support.places import ROOT


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
