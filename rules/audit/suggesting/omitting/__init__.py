"""What a test in the code may have left out: one more condition, or one more alternative.

The code may use an input elsewhere, and so not ignore it. But where the sentence that a test comes from names an input,
a choice or a figure that no code for that sentence has, the test is likely to lack it.
"""

from rules.audit.suggesting.omitting.omission import Omission
from rules.audit.suggesting.omitting.weighing import omissions

__all__ = ["Omission", "omissions"]
