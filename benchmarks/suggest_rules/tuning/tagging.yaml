source: |
  Could you go home early on a tag?

  You can be considered if your sentence is at least 12 weeks but less than 4 years (208 weeks). You must have served a
  quarter of it, and never less than 4 weeks. Weeks on remand count towards the quarter, but not towards the 4 weeks.

  You cannot have a tag if you are in prison for a sexual or terrorist offence, or if you were recalled from a tag
  24 months ago or less. If you are in for violence or arson and your sentence is over 52 weeks, the governor decides.

  You also need an approved address. If yours has been turned down, the answer is no. If it has not been checked yet,
  and nothing else rules you out, you will be told to wait: your case does not go to the governor until then.
contract: |
  inputs:
    sentence_weeks: {type: integer, min: 1, max: 300}
    weeks_since_sentence: {type: integer, min: 0, max: 150}
    remand_weeks: {type: integer, min: 0, max: 52}
    offence: {type: choice, choices: [theft, fraud, drugs, driving, violence, arson, sexual, terrorist]}
    months_since_recall: {type: integer, min: 0, max: 120, may_be_none: true}
    address_approved: {type: boolean, may_be_unknown: true}
  outputs:
    outcome: {type: choice, choices: [tag, governor, wait, refuse]}
right:
  rule.py: |
    def rule(case):
        sentence = case["sentence_weeks"]
        served = case["weeks_since_sentence"] + case["remand_weeks"]
        recall = case["months_since_recall"]
        bars = [
            not 12 <= sentence < 208,
            served < sentence / 4,
            case["weeks_since_sentence"] < 4,
            case["offence"] in ("sexual", "terrorist"),
            recall is not None and recall <= 24,
            case["address_approved"] is False,
        ]
        if any(bars):
            return "refuse"
        if case["address_approved"] is None:
            return "wait"
        if case["offence"] in ("violence", "arson") and sentence > 52:
            return "governor"
        return "tag"
planted:
  four years exactly qualifies: [rule.py, "< 208", "<= 208"]
  the quarter is rounded down: [rule.py, "sentence / 4", "sentence // 4"]
  an unchecked address is a refusal: [rule.py, 'case["address_approved"] is False', 'not case["address_approved"]']
  every violent case goes to the governor: [rule.py, " and sentence > 52", ""]
  a recall bars for 12 months: [rule.py, "recall <= 24", "recall <= 12"]
other:
  remand counts towards the four weeks: [rule.py, 'case["weeks_since_sentence"] < 4', "served < 4"]
  a recall this month is taken as none: [rule.py, "recall is not None and", "recall and"]
  remand shortens the sentence instead:
    - rule.py
    - "served < sentence / 4"
    - 'served - case["remand_weeks"] < (sentence - case["remand_weeks"]) / 4'
  the governor comes before the address check:
    - rule.py
    - "    if case[\"address_approved\"] is None:\n        return \"wait\"\n"
    - ""
    - 'return "tag"'
    - 'return "tag" if case["address_approved"] else "wait"'
  the governor's limit is read as time served: [rule.py, "sentence > 52", "served > 52"]
