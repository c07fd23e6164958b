source: |
  Brief mood screen: notes for the assessing clinician

  The patient rates six items for the past fortnight from 0 (never) to 3 (nearly every day): low mood, loss of
  interest, poor sleep, tiredness, feeling hopeful, and thoughts of self-harm. Feeling hopeful is scored in reverse, so
  that 0 scores 3 and 3 scores 0. Sleep and tiredness overlap, so only the higher of the two is counted. The total is
  the sum of the five scores, from 0 to 15.

  A total of 0 to 4 needs no action, 5 to 7 guided self-help, and 8 or more referral for therapy. Do not refer for
  therapy unless low mood or loss of interest is rated at least 2; offer self-help instead.

  Whatever the total, arrange same-day review if self-harm is rated 2 or more, or is rated 1 by someone who has made
  a previous attempt. Where that history is not known, assume that there was one.
contract: |
  inputs:
    low_mood: {type: integer, min: 0, max: 3}
    lost_interest: {type: integer, min: 0, max: 3}
    poor_sleep: {type: integer, min: 0, max: 3}
    tiredness: {type: integer, min: 0, max: 3}
    hopeful: {type: integer, min: 0, max: 3}
    self_harm: {type: integer, min: 0, max: 3}
    previous_attempt: {type: boolean, may_be_unknown: true}
  outputs:
    total: {type: integer, min: 0, max: 18}
    action: {type: choice, choices: [no action, self-help, therapy, same-day review]}
right:
  rule.py: |
    def rule(low_mood, lost_interest, poor_sleep, tiredness, hopeful, self_harm, previous_attempt):
        total = low_mood + lost_interest + max(poor_sleep, tiredness) + (3 - hopeful) + self_harm
        history = previous_attempt is None or previous_attempt
        core = low_mood >= 2 or lost_interest >= 2
        if self_harm >= 2 or (self_harm == 1 and history):
            action = "same-day review"
        elif total >= 8 and core:
            action = "therapy"
        elif total >= 5:
            action = "self-help"
        else:
            action = "no action"
        return {"total": total, "action": action}
planted:
  an unknown history is no history: [rule.py, "previous_attempt is None or previous_attempt", "bool(previous_attempt)"]
  therapy needs both core items: [rule.py, "2 or lost_interest", "2 and lost_interest"]
  eight is too low for therapy: [rule.py, "total >= 8", "total > 8"]
  self-help starts at 6: [rule.py, "total >= 5", "total >= 6"]
  a past attempt is not needed for review at 1: [rule.py, "(self_harm == 1 and history)", "self_harm == 1"]
other:
  hope is not reversed: [rule.py, "(3 - hopeful)", "hopeful"]
  sleep and tiredness are both counted: [rule.py, "max(poor_sleep, tiredness)", "poor_sleep + tiredness"]
  the core items are added together: [rule.py, "low_mood >= 2 or lost_interest >= 2", "low_mood + lost_interest >= 2"]
  self-harm is a flag and not part of the total: [rule.py, " + self_harm\n", "\n"]
  therapy overwrites the same-day review:
    - rule.py
    - "    if self_harm >= 2 or"
    - "    if total >= 8 and core:\n        action = \"therapy\"\n    elif self_harm >= 2 or"
    - "    elif total >= 8 and core:\n        action = \"therapy\"\n"
    - ""
