"""Versions of a candidate that may be what its writer meant. Only `suggest` runs them: they have no words.

Planted mistakes take something from the code. These put back what a mistake may have taken.
"""

from functools import partial
from itertools import chain, islice, zip_longest

from rules.audit.mistakes.mistake import Mistake
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.reading.parsed import ParsedCode
from rules.audit.suggesting.reading.scanned import ScannedCode
from rules.audit.suggesting.rewriting import amounts, conditions
from rules.audit.suggesting.rewriting.code import Code
from rules.audit.suggesting.rewriting.orders import reorderings

MAX_REWRITES = 80
MAX_NODES, MAX_IN_FUNCTION = 5000, 2000  # Some ways look through a whole function from each of its nodes.


def rewrites(written: ScannedCode, clues: Clues) -> list[Mistake]:
    """Some will not run, since types are not looked at."""
    if not isinstance(written, ParsedCode):
        return []
    modules, dialect = written.modules, written.dialect
    nodes = list(islice((node for module in modules for node in module.root.walk()), MAX_NODES))
    code = Code(dialect, clues)
    large = {node for node in nodes if node.kind == "function" and any(islice(node.walk(), MAX_IN_FUNCTION, None))}
    sites = [node for node in nodes if node.end > node.start and node.function not in large]
    by_way = [chain.from_iterable(map(partial(way, code), sites)) for way in (*amounts.WAYS, *conditions.WAYS)]
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_way)))
    distinct = {each.edits: each for each in islice(in_turn, MAX_REWRITES)}
    return [*reorderings(nodes, dialect), *distinct.values()]
