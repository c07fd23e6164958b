"""Whether uploaded code may run. Each process answers for its own machine, so the worker has the last word."""

from django.conf import settings

from oracle_review.accounts.models import User
from oracle_review.candidates.models import CodeDecision
from rules.candidates.confinement.support import support


def operators_word() -> bool | None:
    """Whether the operator allows uploaded code even unconfined, or refuses it even confined; None if neither."""
    if settings.UPLOADED_CODE:
        return bool(settings.UPLOADED_CODE == "allow")
    decision = CodeDecision.objects.order_by("pk").last()
    return None if decision is None or (decision.allowed and decision.only_confined) else decision.allowed


def why_not_run_code() -> str:
    word, obstacle = operators_word(), support().why_not
    if word is False:
        return "Uploaded code is turned off on this installation, until its operator allows it."
    if obstacle and not word:
        return f"Uploaded code cannot be confined here, because {obstacle}. It runs only once the operator allows it."
    return ""


def why_not_decide(user: User) -> str:
    if settings.UPLOADED_CODE:
        return "This was settled when the server was started, by ORACLE_REVIEW_UPLOADED_CODE."
    return "" if user.is_operator else "Only the operator of this installation can decide this."
