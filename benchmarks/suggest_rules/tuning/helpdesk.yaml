source: |
  How the resolution clock runs

  A ticket opens at minute 0 with the clock running. Its log gives later events, which may have been entered in any
  order; take them in order of time. Events in the same minute are taken as listed.

  "Asked customer" pauses a running clock, and "customer replied" restarts a paused one. "Resolved" stops the clock,
  whether running or paused, and only "reopened" starts it again, from where it stood. An event that does not fit the
  ticket's state changes nothing. A clock that is still running is counted up to now.

  The target is 120 minutes for a critical ticket, 360 for a high one and 720 for a normal one. It is halved for a
  customer with premium support, except on critical tickets. The ticket is in breach if the clock is over the target, or
  if it has gone from resolved to reopened twice or more.
contract: |
  inputs:
    priority: {type: choice, choices: [critical, high, normal]}
    premium: {type: boolean}
    now: {type: integer, min: 0, max: 1440}
    log:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          minute: {type: integer, min: 0, max: 1000}
          event: {type: choice, choices: [asked customer, customer replied, resolved, reopened]}
  outputs:
    clock: {type: integer, unit: minutes}
    breach: {type: boolean}
  accepts: all(entry.minute <= now for entry in log)
right:
  rule.py: |
    TARGET = {"critical": 120, "high": 360, "normal": 720}
    MOVES = {
        ("running", "asked customer"): "paused",
        ("paused", "customer replied"): "running",
        ("running", "resolved"): "stopped",
        ("paused", "resolved"): "stopped",
        ("stopped", "reopened"): "running",
    }


    def rule(priority, premium, now, log):
        state, since, clock, reopenings = "running", 0, 0, 0
        for entry in sorted(log, key=lambda e: e["minute"]):
            if state == "running":
                clock += entry["minute"] - since
            since = entry["minute"]
            if state == "stopped" and entry["event"] == "reopened":
                reopenings += 1
            state = MOVES.get((state, entry["event"]), state)
        if state == "running":
            clock += now - since
        target = TARGET[priority]
        if premium and priority != "critical":
            target //= 2
        return {"clock": clock, "breach": clock > target or reopenings >= 2}
planted:
  reaching the target is a breach: [rule.py, "clock > target", "clock >= target"]
  critical targets are halved too: [rule.py, ' and priority != "critical"', ""]
  two reopenings are allowed: [rule.py, ">= 2", "> 2"]
  minutes are sorted as text: [rule.py, 'e: e["minute"]', 'e: str(e["minute"])']
  any reopened event is counted: [rule.py, 'state == "stopped" and ', ""]
other:
  the log is taken as listed: [rule.py, 'sorted(log, key=lambda e: e["minute"])', "log"]
  reopening resets the clock: [rule.py, "reopenings += 1", "reopenings += 1\n            clock = 0"]
  a reply restarts a resolved ticket:
    [rule.py, "\"running\",\n}", "\"running\",\n    (\"stopped\", \"customer replied\"): \"running\",\n}"]
  a paused ticket cannot be resolved: [rule.py, "    (\"paused\", \"resolved\"): \"stopped\",\n", ""]
  events in one minute are taken by name: [rule.py, 'e: e["minute"]', 'e: (e["minute"], e["event"])']
