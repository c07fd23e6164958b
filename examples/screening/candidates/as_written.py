def decide(age, pack_years, years_since_stopping, family_history, months_since_scan, too_unwell):
    smoked_enough = pack_years >= (15 if family_history else 25)
    stopped_long_ago = years_since_stopping is not None and years_since_stopping > 12
    scanned_recently = months_since_scan is not None and months_since_scan < 18
    if too_unwell or stopped_long_ago or scanned_recently:
        return "do not invite"
    return "invite" if 52 <= age <= 77 and smoked_enough else "do not invite"
