from oracle_review.audit.named import name_mistake


def prepare(team, key):
    candidate, cites = team.oracle.candidates.first(), [{"source": "protocol", "quote": "none of the three"}]
    code = bytes(candidate.latest_version().code).decode()
    last_line = code.strip().splitlines()[-1].strip()
    return {"mistake_id": name_mistake(team.engineer, candidate, "it gives up", cites, last_line, "return None").pk}
