"""Where a source's text would be sent. Nothing goes anywhere but where the person who asked was told."""

from oracle_review.drafting.models import Draft
from oracle_review.web.refusals import Refused, require
from rules.canonical import digest
from rules.drafting.endpoint import HOW_TO_SET_UP, Endpoint, configured_endpoint
from rules.errors import InputError

OFF = f"Drafting is off. To turn it on, whoever runs this server must {HOW_TO_SET_UP}."
MOVED = "The model or its address has changed since you opened this page. Read where the text would go, and try again."


def why_off() -> str:
    try:
        return "" if configured_endpoint() else OFF
    except InputError as error:
        return f"Drafting is off, since whoever runs this server must correct a setting. {error}."


def destination() -> Endpoint | None:
    return None if why_off() else configured_endpoint()


def token_of(endpoint: Endpoint) -> str:
    """A form carries it, to show which destination it named."""
    return digest([endpoint.url, endpoint.model])[-16:]


def agreed_to(token: str) -> Endpoint:
    if (endpoint := destination()) is None:
        raise Refused(why_off())
    require("" if token == token_of(endpoint) else MOVED)
    return endpoint


def destination_of(draft: Draft) -> Endpoint:
    """A worker may have been started with other settings than the server that took the request."""
    endpoint = destination()
    if endpoint is None or (endpoint.url, endpoint.model) != (draft.url, draft.model):
        raise Refused(
            "The worker is not set up for the model and address that the page named, so it sent nothing. "
            "Give the server and every worker the same settings."
        )
    return endpoint
