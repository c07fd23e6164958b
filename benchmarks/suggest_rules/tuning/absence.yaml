source: |
  Count the absences that began in the last 365 days. Leave out those for pregnancy or an injury at work.

  An employee gets a review meeting after 3 such absences, or 10 days of them in all. An absence of 28 days or more,
  whatever its reason, is referred to occupational health instead. During probation, 2 absences are enough for a meeting.
contract: |
  inputs:
    on_probation: {type: boolean}
    absences:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          began_days_ago: {type: integer, min: 0, max: 1000}
          days: {type: integer, min: 1, max: 120}
          reason: {type: choice, choices: [illness, pregnancy, work injury, unexplained]}
  outputs:
    action: {type: choice, choices: [no action, meeting, referral]}
right:
  rule.py: |
    EXEMPT = {"pregnancy", "work injury"}

    def rule(on_probation, absences):
        recent = [a for a in absences if a["began_days_ago"] <= 365]
        if any(a["days"] >= 28 for a in recent):
            return "referral"
        counted = [a for a in recent if a["reason"] not in EXEMPT]
        enough = 2 if on_probation else 3
        if len(counted) >= enough or sum(a["days"] for a in counted) >= 10:
            return "meeting"
        return "no action"
  rule.js: |
    exports.rule = ({on_probation, absences}) => {
      let spells = 0, total = 0, long = false;
      for (const a of absences) {
        if (a.began_days_ago > 365) continue;
        if (a.days >= 28) long = true;
        if (a.reason === "pregnancy" || a.reason === "work injury") continue;
        spells += 1;
        total += a.days;
      }
      if (long) return "referral";
      return spells >= (on_probation ? 2 : 3) || total >= 10 ? "meeting" : "no action";
    };
planted:
  day 365 is too old: [rule.py, "<= 365", "< 365"]
  ten days is not enough: [rule.js, "total >= 10", "total > 10"]
  a referral at 30 days: [rule.py, ">= 28", ">= 30"]
  both triggers are needed: [rule.py, "enough or sum", "enough and sum"]
  work injuries count: [rule.js, ' || a.reason === "work injury"', ""]
other:
  the longest absence stands for the total: [rule.js, "total += a.days", "total = Math.max(total, a.days)"]
  probation is ignored: [rule.py, "2 if on_probation else 3", "3"]
  exempt absences are not referred: [rule.py, '>= 28 for a in recent', '>= 28 and a["reason"] not in EXEMPT for a in recent']
  an old absence ends the count: [rule.js, "> 365) continue", "> 365) break"]
  exempt days join the total: [rule.py, 'for a in counted) >= 10', 'for a in recent) >= 10']
