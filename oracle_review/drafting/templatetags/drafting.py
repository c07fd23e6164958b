"""The pages of sources and records belong to earlier apps, and so reach drafting through these tags."""

from typing import Any

from django import template

from oracle_review.drafting.destination import why_off
from oracle_review.drafting.models import Draft, Proposed, Step
from oracle_review.records.models import CONTRACT, claim_of
from oracle_review.records.presenting import Shown

register = template.Library()


@register.simple_tag
def drafting_is_on() -> bool:
    return not why_off()


@register.inclusion_tag("drafting/origin.html")
def drafted_by(shown: Shown) -> dict[str, Any]:
    """The prompt and source revision behind a model's proposal, whether it was drafted here or offline."""
    revision = shown.revision
    if shown.kind == CONTRACT:
        draft = Draft.objects.filter(contract=revision).first()
        step = draft and draft.steps.filter(kind=Step.Kind.CONTRACT).exclude(prompt_id="").defer("prompt").last()
        return _origin(shown, step.prompt_id, step=step, names_the_model=True) if step else {}
    origin = revision.data.get("origin", {})
    if not (origin.get("prompt") or origin.get("source_revision")):
        return {}
    rows = Proposed.objects.filter(revision__record=revision.record_id).select_related("step__draft", "revision")
    if row := rows.defer("step__prompt").first():
        is_as_drafted = shown.kind != "question" and claim_of(row.revision.data) == claim_of(revision.data)
        return _origin(shown, origin.get("prompt", ""), step=row.step, counted=row if is_as_drafted else None)
    return _origin(shown, origin.get("prompt", ""), digest=origin.get("source_revision", ""))


def _origin(shown: Shown, prompt: str, step: Step | None = None, digest: str = "", **more: Any) -> dict[str, Any]:
    sources = shown.context.lineage.revisions.values() if shown.context else ()
    read = next((each for each in sources if (each.pk == step.source_id if step else each.digest == digest)), None)
    context = {"oracle_id": shown.revision.record.oracle_id, "is_drafted": True, "names_a_source": bool(step or digest)}
    return context | more | {"prompt": prompt, "step": step, "source": read}
