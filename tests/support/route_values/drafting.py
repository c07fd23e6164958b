from oracle_review.drafting.models import Step
from oracle_review.jobs.services import cancel, enqueue


def prepare(team, key):
    source = team.oracle.source_revisions.first()
    span = {"source": source, "start": 0, "end": len(source.document.text)}
    if not team.oracle.drafts.exists():
        cancel(job := enqueue("draft_step", wake=False))
        draft = team.oracle.drafts.create(number=1, is_whole_source=True, job=job, started_by=team.lead.user, **span)
        draft.steps.create(kind=Step.Kind.RECORDS, number=1, prompt=source.document.text, **span)
    return {}
