from oracle_review.revisions.services import propose_correction
from rules.documents.extract import extract


def prepare(team, key):
    source = team.oracle.source_revisions.first()
    content = bytes(source.original) + b"\n\nA patient may ask to be left out.\n"
    change = propose_correction(team.engineer, source, extract(source.filename, content), content)
    return {"change_id": change.pk, "new_id": team.oracle.source_revisions.last().pk}
