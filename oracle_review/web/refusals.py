"""A check returns the reason why not, or nothing. The same check draws a button and guards its action."""


class Refused(Exception):
    """The action is not allowed, for this person or in this state. The message says what to do instead."""


def require(reason_against: str) -> None:
    if reason_against:
        raise Refused(reason_against)
