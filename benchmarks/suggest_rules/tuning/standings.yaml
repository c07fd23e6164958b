source: |
  Rule 12. League points (rugby)

  (a) A club receives 4 points for a win and 2 for a draw.
  (b) It receives a bonus point for scoring four or more tries in a match, whatever the result, and a bonus point for
      losing by 7 or fewer. Both may be earned in one match.
  (c) A walkover given by the opponent is worth 5 points and counts as a win. A club that concedes a walkover loses
      2 points the first time and 4 each time after that. Any score entered for a walkover is disregarded.
  (d) An abandoned match is void. It earns nothing and is treated as never having been fixed.
  (e) Each time a club completes three wins in a row it receives 1 point more, and the count begins again.
  (f) A total may be negative.
contract: |
  inputs:
    matches:
      type: list
      max_length: 10
      meaning: One club's matches, in the order of play.
      of:
        type: group
        fields:
          status: {type: choice, choices: [played, abandoned, walkover received, walkover conceded]}
          scored: {type: integer, min: 0, max: 60}
          conceded: {type: integer, min: 0, max: 60}
          tries: {type: integer, min: 0, max: 8}
  outputs:
    points: {type: integer}
  accepts: all(match.tries * 5 <= match.scored for match in matches)
right:
  rule.py: |
    def played(match):
        margin = match["scored"] - match["conceded"]
        points = 4 if margin > 0 else 2 if margin == 0 else 0
        if match["tries"] >= 4:
            points += 1
        if -7 <= margin < 0:
            points += 1
        return points, margin > 0


    def rule(matches):
        total = run = forfeits = 0
        for match in matches:
            if match["status"] == "abandoned":
                continue
            if match["status"] == "walkover received":
                points, won = 5, True
            elif match["status"] == "walkover conceded":
                forfeits += 1
                points, won = (-2 if forfeits == 1 else -4), False
            else:
                points, won = played(match)
            total += points
            run = run + 1 if won else 0
            if run == 3:
                total += 1
                run = 0
        return total
planted:
  losing by 7 earns nothing: [rule.py, "-7 <= margin", "-7 < margin"]
  a draw earns the losing bonus: [rule.py, "margin < 0", "margin <= 0"]
  a walkover is worth 4: [rule.py, "5, True", "4, True"]
  abandoned matches count: [rule.py, "        if match[\"status\"] == \"abandoned\":\n            continue\n", ""]
  the try bonus needs five: [rule.py, ">= 4", "> 4"]
other:
  only one bonus in a match: [rule.py, "    if -7", "    elif -7"]
  an abandoned match breaks a run: [rule.py, "            continue", "            run = 0\n            continue"]
  every win after the third earns a point: [rule.py, "run == 3", "run >= 3", "            run = 0\n", ""]
  the penalty keeps growing: [rule.py, "(-2 if forfeits == 1 else -4)", "-2 * forfeits"]
  a draw keeps a run alive:
    [rule.py, "return points, margin > 0", "return points, (None if margin == 0 else margin > 0)",
      "        run = run + 1 if won else 0", "        if won is not None:\n            run = run + 1 if won else 0"]
