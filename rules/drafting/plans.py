"""Each proposal is surveyed with all the rules before it, so the inputs chosen for a rule are remembered."""

from weakref import WeakKeyDictionary

from rules.audit.reasoning.survey import Plans
from rules.oracle.oracle import Oracle
from rules.oracle.rulebook import Rulebook

_PLANS = WeakKeyDictionary[Rulebook, Plans]()


def plans_of(oracle: Oracle) -> Plans:
    return _PLANS.setdefault(oracle.rulebook, {})
