source: |
  Inshore cod permit: monthly conditions

  The monthly limit is 1,000 kg of cod, live weight. Landings of other species do not count. Convert gutted fish to
  live weight by multiplying by 1.2 and fillets by 2.5. Cod landed for a scientific survey is left out of the total.

  Each landing of cod, survey or not, must be declared within 24 hours. The first late declaration in the month is
  forgiven; each further one carries 2 points. Taking the landings in date order (as listed, within a day), the one that
  takes the total over the limit carries 3 points, and each later landing that counts towards the total carries 5.
  The log need not be in date order.
contract: |
  inputs:
    log:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          day: {type: integer, min: 1, max: 31}
          species: {type: choice, choices: [cod, haddock, pollack]}
          form: {type: choice, choices: [whole, gutted, fillets]}
          kg: {type: integer, min: 1, max: 700}
          survey: {type: boolean}
          hours_to_declare: {type: integer, min: 0, max: 72}
  outputs:
    live_kg: {type: number, places: 1}
    points: {type: integer, min: 0}
right:
  rule.py: |
    TENTHS = {"whole": 10, "gutted": 12, "fillets": 25}
    LIMIT = 1000 * 10


    def rule(log):
        cod = [entry for entry in log if entry["species"] == "cod"]
        late = sum(entry["hours_to_declare"] > 24 for entry in cod)
        points = 2 * max(late - 1, 0)
        total = 0
        for entry in sorted(cod, key=lambda entry: entry["day"]):
            if entry["survey"]:
                continue
            was_over = total > LIMIT
            total += entry["kg"] * TENTHS[entry["form"]]
            if was_over:
                points += 5
            elif total > LIMIT:
                points += 3
        return {"live_kg": total / 10, "points": points}
planted:
  a declaration at 24 hours is late: [rule.py, "> 24", ">= 24"]
  reaching the limit is going over it: [rule.py, "elif total > LIMIT", "elif total >= LIMIT"]
  survey fish count: [rule.py, "        if entry[\"survey\"]:\n            continue\n", ""]
  fillets are multiplied by 2.6: [rule.py, "25}", "26}"]
  days are sorted as text: [rule.py, 'entry: entry["day"]', 'entry: str(entry["day"])']
other:
  the log is taken as listed: [rule.py, 'sorted(cod, key=lambda entry: entry["day"])', "cod"]
  late declarations of any species count: [rule.py, "24 for entry in cod", "24 for entry in log"]
  a survey landing ends the count: [rule.py, "continue", "break"]
  later landings carry both penalties: [rule.py, "elif total", "if total"]
  a second late declaration brings back the first: [rule.py, "2 * max(late - 1, 0)", "2 * late if late > 1 else 0"]
