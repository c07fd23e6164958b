source: |
  League Rule 18. Discipline

  18.1 At the end-of-season review, a player is suspended for one match on having five cautions, or for three matches in all on
  having eight. For a youth player the figures are four and seven.
  18.2 Each dismissal adds one match, or three if it was for violent conduct. A player with two or more dismissals of either
  kind serves one further match, once only.
  18.3 Cards shown in friendlies are disregarded, save dismissals for violent conduct. A card rescinded on appeal is disregarded
  in every case.
  18.4 Matches already served are deducted. Of those remaining, no more than eight are carried into the new season.
  18.5 A player who was under a conduct warning, and has any match remaining, serves one more, notwithstanding 18.4.
contract: |
  inputs:
    cards:
      type: list
      max_length: 14
      of:
        type: group
        fields:
          kind: {type: choice, choices: [caution, dismissal, violent conduct]}
          match: {type: choice, choices: [league, cup, friendly]}
          rescinded: {type: boolean}
    youth: {type: boolean}
    served: {type: integer, min: 0, max: 6}
    warned: {type: boolean, label: Under a conduct warning}
  outputs:
    matches: {type: integer}
right:
  rule.py: |
    def counts(card):
        return not card["rescinded"] and (card["match"] != "friendly" or card["kind"] == "violent conduct")


    def rule(cards, youth, served, warned):
        kinds = [card["kind"] for card in cards if counts(card)]
        cautions = kinds.count("caution")
        first, second = (4, 7) if youth else (5, 8)
        ban = 3 if cautions >= second else 1 if cautions >= first else 0
        plain, violent = kinds.count("dismissal"), kinds.count("violent conduct")
        ban += plain + 3 * violent
        if plain + violent >= 2:
            ban += 1
        left = min(max(ban - served, 0), 8)
        return left + 1 if warned and left else left
planted:
  the first threshold must be passed: [rule.py, "cautions >= first", "cautions > first"]
  violence in a friendly is disregarded: [rule.py, '(card["match"] != "friendly" or card["kind"] == "violent conduct")', 'card["match"] != "friendly"']
  ten matches are carried over: [rule.py, "0), 8)", "0), 10)"]
  a warning always adds a match: [rule.py, "warned and left", "warned"]
  youth players have adult thresholds: [rule.py, "(4, 7) if youth else (5, 8)", "5, 8"]
other:
  every later dismissal adds a match: [rule.py, "ban += 1", "ban += plain + violent - 1"]
  the limit comes before the deduction: [rule.py, "min(max(ban - served, 0), 8)", "max(min(ban, 8) - served, 0)"]
  all dismissals in friendlies count: [rule.py, 'card["kind"] == "violent conduct"', 'card["kind"] != "caution"']
  repeat dismissals must be of one kind: [rule.py, "plain + violent >= 2", "plain >= 2 or violent >= 2"]
  the warning stays within the limit: [rule.py, "left + 1 if", "min(left + 1, 8) if"]
