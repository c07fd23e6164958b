"""Why a model gave nothing that can be used."""

FAULTS = {
    "unreachable": "The endpoint could not be reached",
    "timeout": "The model took too long",
    "rate_limited": "The endpoint's rate limit was reached",
    "no_quota": "The account at the endpoint has no credit or quota left",
    "not_allowed": "The endpoint did not accept the key",
    "rejected": "The endpoint turned the request down",
    "server_error": "The endpoint failed",
    "too_long": "The text is too long for the model",
    "refused": "The model declined to answer",
    "cut_off": "The model's reply was cut off",
    "malformed": "The model's reply could not be read",
    "unusable": "Nothing that the model wrote passed the checks",
}
_OF_ONE_REQUEST = ("too_long", "refused", "cut_off", "malformed", "unusable")


class ModelFault(Exception):
    """`kind` is a key of FAULTS. The text says what to do next, and never holds the endpoint's key."""

    def __init__(self, kind: str, detail: str) -> None:
        self.kind, self.detail = kind, detail
        super().__init__(f"{FAULTS[kind]}: {detail}")

    @property
    def stops_the_rest(self) -> bool:
        """Whether the next section would surely fare no better."""
        return self.kind not in _OF_ONE_REQUEST
