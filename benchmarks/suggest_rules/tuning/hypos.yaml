source: |
  Reviewing a day's glucose chart on the diabetes ward

  Readings may have been entered out of order, so go by the time at which each was taken. Disregard control tests, which
  check the meter and not the patient.

  An episode of hypoglycaemia begins with a reading below 4.0 mmol/L. It lasts until a reading of 5.0 or more, so
  further low readings before then belong to the same episode. An episode still open at the end of the chart counts.

  An episode is serious if any reading in it is below 3.0, or if a low reading is taken 60 minutes or more after it
  began. It is nocturnal if it began before 06:00.

  Ask the specialist team to review the insulin after any serious or nocturnal episode, or after three episodes of any
  kind.
contract: |
  inputs:
    readings:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          minute: {type: integer, min: 0, max: 1439, label: Minutes after midnight}
          glucose: {type: number, min: 1.5, max: 12, places: 1}
          sample: {type: choice, choices: [finger, vein, control]}
  outputs:
    episodes: {type: integer, min: 0, max: 8}
    review: {type: boolean}
  accepts: all(len([b for b in readings if b.minute == a.minute]) == 1 for a in readings)
right:
  rule.py: |
    def split(readings):
        episodes, current = [], None
        for reading in sorted(readings, key=lambda r: r["minute"]):
            if reading["sample"] == "control":
                continue
            if reading["glucose"] < 4.0:
                if current is None:
                    current = []
                    episodes.append(current)
                current.append(reading)
            elif reading["glucose"] >= 5.0:
                current = None
        return episodes


    def worrying(lows):
        began = lows[0]["minute"]
        deep = min(r["glucose"] for r in lows) < 3.0
        prolonged = lows[-1]["minute"] - began >= 60
        return deep or prolonged or began < 360


    def rule(readings):
        episodes = split(readings)
        return {"episodes": len(episodes), "review": len(episodes) >= 3 or any(map(worrying, episodes))}
planted:
  4.0 is low: [rule.py, "< 4.0", "<= 4.0"]
  control tests count: [rule.py, "        if reading[\"sample\"] == \"control\":\n            continue\n", ""]
  serious needs both depth and length: [rule.py, "deep or prolonged", "(deep and prolonged)"]
  the night ends at seven: [rule.py, "< 360", "< 420"]
  times are sorted as text: [rule.py, 'lambda r: r["minute"]', 'lambda r: str(r["minute"])']
other:
  the chart is taken in the order entered: [rule.py, 'sorted(readings, key=lambda r: r["minute"])', "readings"]
  any reading that is not low ends an episode: [rule.py, 'elif reading["glucose"] >= 5.0:', "else:"]
  an open episode is lost:
    - rule.py
    - "                episodes.append(current)\n"
    - ""
    - ">= 5.0:\n"
    - ">= 5.0 and current:\n            episodes.append(current)\n"
  depth is judged on the first reading: [rule.py, 'min(r["glucose"] for r in lows)', 'lows[0]["glucose"]']
  three low readings bring a review: [rule.py, "len(episodes) >= 3", "sum(map(len, episodes)) >= 3"]
