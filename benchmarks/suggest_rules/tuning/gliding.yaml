source: |
  Club flying orders, section 4: staying current

  Before you fly, the duty instructor will look at your logbook for the last 90 days (a flight exactly 90 days ago still counts).

  To fly solo you need at least 3 launches in that time, dual or solo. Pilots with 200 hours or more need only 2. At least one of them must
  have been by the launch method you want to use today. If you fall short, it's a check flight first.

  To take a passenger you must be current for solo flying, have 50 hours, and have made at least 2 solo launches in the 90 days. Your
  most recent flight of any kind must also be no more than 30 days ago.

  No valid medical? Then it's dual only, however full your logbook.
contract: |
  inputs:
    hours: {type: integer, min: 0, max: 600}
    medical_valid: {type: boolean}
    method_today: {type: choice, choices: [winch, aerotow]}
    flights:
      type: list
      max_length: 7
      meaning: One entry for each launch, in any order.
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 0, max: 150}
          method: {type: choice, choices: [winch, aerotow]}
          solo: {type: boolean}
  outputs:
    cleared_for: {type: choice, choices: [passengers, solo, check flight, dual only]}
right:
  rule.py: |
    def rule(hours, medical_valid, method_today, flights):
        if not medical_valid:
            return "dual only"
        recent = [f for f in flights if f["days_ago"] <= 90]
        needed = 2 if hours >= 200 else 3
        same_method = any(f["method"] == method_today for f in recent)
        if len(recent) < needed or not same_method:
            return "check flight"
        solos = [f for f in recent if f["solo"]]
        latest = min(f["days_ago"] for f in recent)
        if hours >= 50 and len(solos) >= 2 and latest <= 30:
            return "passengers"
        return "solo"
planted:
  the ninetieth day is left out: [rule.py, "<= 90", "< 90"]
  experienced pilots need three as well: [rule.py, "    needed = 2 if hours >= 200 else 3\n", "", "< needed", "< 3"]
  hours or solo launches will do: [rule.py, "hours >= 50 and len(solos) >= 2 and", "(hours >= 50 or len(solos) >= 2) and"]
  passengers need 75 hours: [rule.py, "hours >= 50", "hours >= 75"]
  one solo launch is enough: [rule.py, "len(solos) >= 2", "len(solos) >= 1"]
other:
  the method may come from an old flight: [rule.py, "method_today for f in recent", "method_today for f in flights"]
  the last entry is taken for the latest: [rule.py, 'min(f["days_ago"] for f in recent)', 'recent[-1]["days_ago"]']
  launches on one day count once: [rule.py, "len(recent) <", 'len({f["days_ago"] for f in recent}) <']
  the latest flight must be solo: [rule.py, "    latest = min(f[\"days_ago\"] for f in recent)\n", "", "latest <= 30", 'min(f["days_ago"] for f in solos) <= 30']
  every launch counted must be by today's method: [rule.py, 'any(f["method"] == method_today for f in recent)', '[f for f in recent if f["method"] == method_today]', "len(recent) < needed or not same_method", "len(same_method) < needed"]
