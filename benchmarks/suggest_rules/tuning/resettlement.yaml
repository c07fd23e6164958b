source: |
  Veterans' resettlement course: who gets a funded place

  All of these must hold.
  1. Service: at least 48 months. Regular months count in full. Every three whole months in the reserves count as one;
     odd months are ignored. An operational tour reduces the requirement to 24 months.
  2. Discharge: not for misconduct.
  3. Time: the applicant left no more than 5 years ago, or 10 years after a medical discharge.
  4. No earlier funded place, unless that course was cancelled by its provider.

  A medical discharge removes condition 1 altogether. A bereaved partner may apply on the service record of the person
  who died; for them only condition 4 applies. Other partners cannot apply.
contract: |
  inputs:
    applicant: {type: choice, choices: [veteran, bereaved partner, partner]}
    regular_months: {type: integer, min: 0, max: 300}
    reserve_months: {type: integer, min: 0, max: 240}
    tours: {type: integer, min: 0, max: 6, label: Operational tours}
    discharge: {type: choice, choices: [end of engagement, own request, medical, misconduct]}
    years_since_leaving: {type: integer, min: 0, max: 25}
    earlier_place: {type: choice, choices: [never, completed, withdrew, cancelled by provider]}
  outputs:
    funded: {type: boolean}
right:
  rule.py: |
    def rule(a):
        medical = a["discharge"] == "medical"
        months = a["regular_months"] + a["reserve_months"] // 3
        needed = 24 if a["tours"] > 0 else 48
        checks = {
            "service": medical or months >= needed,
            "conduct": a["discharge"] != "misconduct",
            "time": a["years_since_leaving"] <= (10 if medical else 5),
            "first": a["earlier_place"] in ("never", "cancelled by provider"),
        }
        if a["applicant"] == "bereaved partner":
            return checks["first"]
        return a["applicant"] == "veteran" and all(checks.values())
planted:
  the exact months are too few: [rule.py, "months >= needed", "months > needed"]
  a medical discharge needs the service too: [rule.py, "medical or months", "months"]
  reserve months are rounded to the nearest: [rule.py, 'a["reserve_months"] // 3', 'round(a["reserve_months"] / 3)']
  the medical window is 12 years: [rule.py, "10 if medical", "12 if medical"]
  misconduct is no bar: [rule.py, "        \"conduct\": a[\"discharge\"] != \"misconduct\",\n", ""]
other:
  the better kind of service counts and not their sum:
    [rule.py, 'a["regular_months"] + a["reserve_months"] // 3', 'max(a["regular_months"], a["reserve_months"] // 3)']
  each tour takes off 24 months: [rule.py, '24 if a["tours"] > 0 else 48', 'max(0, 48 - 24 * a["tours"])']
  only a completed course uses up the place: [rule.py, 'in ("never", "cancelled by provider")', '!= "completed"']
  the bereaved are held to the time limit:
    [rule.py, 'return checks["first"]', 'return checks["first"] and checks["time"]']
  reserve months are multiplied by three: [rule.py, "// 3", "* 3"]
