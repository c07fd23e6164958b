source: |
  Can the council fit a stairlift for me?

  We can help if you cannot manage the stairs at all, or if you manage them with difficulty and have fallen on them
  twice or more in the past year. We do not fit one if you already have both a toilet and a room to sleep in downstairs.

  Your staircase must be at least 740 mm wide, or 790 mm if it is curved.

  Your savings must be under £16,000. If you live with a partner we add theirs to yours, and the limit is £24,000. We do
  not look at savings when the lift is for someone under 19.

  Private tenants need their landlord's consent. If you meet everything else but the landlord has not yet answered, we
  put your application on hold. Owners and council tenants need nobody's consent.
contract: |
  inputs:
    age: {type: integer, min: 5, max: 105}
    stairs: {type: choice, choices: [manages, with difficulty, unable]}
    falls: {type: integer, min: 0, max: 8}
    toilet_downstairs: {type: boolean}
    bedroom_downstairs: {type: boolean}
    width_mm: {type: integer, min: 600, max: 1200}
    curved: {type: boolean}
    savings: {type: integer, min: 0, max: 40000}
    partner_savings: {type: integer, min: 0, max: 40000, may_be_none: true, meaning: None where there is no partner}
    tenure: {type: choice, choices: [owner, council tenant, private tenant]}
    landlord_consents: {type: boolean, may_be_unknown: true}
  outputs:
    decision: {type: choice, choices: [approved, on hold, declined]}
right:
  rule.py: |
    def within_means(a):
        if a["age"] < 19:
            return True
        if a["partner_savings"] is None:
            return a["savings"] < 16000
        return a["savings"] + a["partner_savings"] < 24000


    def rule(a):
        in_need = a["stairs"] == "unable" or (a["stairs"] == "with difficulty" and a["falls"] >= 2)
        lives_downstairs = a["toilet_downstairs"] and a["bedroom_downstairs"]
        fits = a["width_mm"] >= (790 if a["curved"] else 740)
        if not in_need or lives_downstairs or not fits or not within_means(a):
            return "declined"
        if a["tenure"] == "private tenant":
            if a["landlord_consents"] is None:
                return "on hold"
            if not a["landlord_consents"]:
                return "declined"
        return "approved"
planted:
  no answer from the landlord is a refusal:
    [rule.py, "        if a[\"landlord_consents\"] is None:\n            return \"on hold\"\n", ""]
  either room downstairs rules it out: [rule.py, 'and a["bedroom_downstairs"]', 'or a["bedroom_downstairs"]']
  a nineteen-year-old is not means tested: [rule.py, "< 19", "<= 19"]
  a curved staircase needs 780 mm: [rule.py, "790", "780"]
  difficulty is enough without falls: [rule.py, ' and a["falls"] >= 2', ""]
other:
  a partner with no savings is taken for no partner:
    [rule.py, 'if a["partner_savings"] is None', 'if not a["partner_savings"]']
  council tenants need consent too: [rule.py, '== "private tenant"', '!= "owner"']
  the hold comes before the other tests:
    - rule.py
    - "        if a[\"landlord_consents\"] is None:\n            return \"on hold\"\n"
    - ""
    - "def rule(a):\n"
    - |
      def rule(a):
          if a["tenure"] == "private tenant" and a["landlord_consents"] is None:
              return "on hold"
  a couple must also meet the single limit:
    [rule.py, 'return a["savings"] + a', 'return a["savings"] < 16000 and a["savings"] + a']
  a child skips the landlord's consent as well:
    [rule.py, '    if a["tenure"]', "    if a[\"age\"] < 19:\n        return \"approved\"\n    if a[\"tenure\"]"]
