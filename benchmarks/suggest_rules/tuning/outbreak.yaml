source: |
  When do complaints about a food business amount to an outbreak?

  Each report gives the day of the month on which the person ate there, how many hours later they fell ill, a household
  reference and any laboratory result. Reports come in any order. References are the same whether written in capitals
  or not.

  Set aside a report if the illness began less than 2 or more than 72 hours after the meal, unless the laboratory found
  listeria, which can take weeks.

  Declare an outbreak if three different households ate there within any three consecutive days, or if two different
  households have the same organism, whenever they ate. Failing that, visit the premises if any remaining report has an
  organism confirmed. Otherwise keep the reports on file.
contract: |
  inputs:
    reports:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          day: {type: integer, min: 1, max: 31}
          onset_hours: {type: integer, min: 0, max: 120}
          household: {type: text, pattern: "[A-Ca-c][1-2]"}
          result: {type: choice, choices: [not tested, negative, salmonella, campylobacter, listeria]}
  outputs:
    action: {type: choice, choices: [outbreak, visit, file]}
right:
  rule.py: |
    ORGANISMS = ("salmonella", "campylobacter", "listeria")


    def households(reports):
        return len({r["household"].upper() for r in reports})


    def rule(reports):
        kept = [r for r in reports if 2 <= r["onset_hours"] <= 72 or r["result"] == "listeria"]
        clustered = any(households(r for r in kept if 0 <= r["day"] - first["day"] <= 2) >= 3 for first in kept)
        linked = any(households(r for r in kept if r["result"] == name) >= 2 for name in ORGANISMS)
        if clustered or linked:
            return "outbreak"
        return "visit" if any(r["result"] in ORGANISMS for r in kept) else "file"
planted:
  references are case sensitive: [rule.py, ".upper()", ""]
  listeria has no exception: [rule.py, ' or r["result"] == "listeria"', ""]
  an onset at 72 hours is set aside: [rule.py, "<= 72", "< 72"]
  the window is four days: [rule.py, "<= 2) >= 3", "<= 3) >= 3"]
  both signs are needed: [rule.py, "clustered or linked", "clustered and linked"]
other:
  reports are counted instead of households:
    [rule.py, 'len({r["household"].upper() for r in reports})', "len(list(reports))"]
  the window reaches both ways: [rule.py, '0 <= r["day"] - first["day"]', 'abs(r["day"] - first["day"])']
  different organisms are linked:
    - rule.py
    - 'any(households(r for r in kept if r["result"] == name) >= 2 for name in ORGANISMS)'
    - 'households(r for r in kept if r["result"] in ORGANISMS) >= 2'
  a report set aside still prompts a visit: [rule.py, "ORGANISMS for r in kept", "ORGANISMS for r in reports"]
  only a household's last report is kept:
    - rule.py
    - "    clustered ="
    - "    kept = list({r[\"household\"].upper(): r for r in kept}.values())\n    clustered ="
