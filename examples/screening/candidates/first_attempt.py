MIN_AGE, MAX_AGE = 52, 77


def decide(age, pack_years, years_since_stopping, family_history, months_since_scan, too_unwell):
    if too_unwell:
        return "do not invite"
    if months_since_scan is not None and months_since_scan < 18:
        return "do not invite"
    if age not in range(MIN_AGE, MAX_AGE):
        return "do not invite"
    needed = 15 if family_history else 25
    return "invite" if pack_years >= needed else "do not invite"
