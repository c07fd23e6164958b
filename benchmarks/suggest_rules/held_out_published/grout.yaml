source: |
  # CTS 4417-2:2023 Structural grouts — Part 2: Conformity

  ## 7 Assessment of a lot

  ### 7.1 Validity of results

  A result is the compressive strength of one cube tested at an age of (28 ± 2) d. Results obtained at other ages shall
  be disregarded. If fewer than three valid results remain, the lot shall be reported as *not assessed* and 7.2 to 7.4 do
  not apply.

  ### 7.2 Compressive strength

  Both criteria in Table 5 shall be satisfied, where *f*~k~ is the specified strength.

  **Table 5 — Strength criteria**

  | Number *n* of valid results | Mean, N/mm² | Any individual result, N/mm² |
  |---|---|---|
  | 3 to 5 | ≥ *f*~k~ + 3,0 | ≥ *f*~k~ − 4,0 |
  | ≥ 6 | ≥ *f*~k~ + 1,5 | ≥ *f*~k~ − 4,0 |

  For *f*~k~ > 50 N/mm², the individual criterion shall be replaced by ≥ 0,9 *f*~k~.

  NOTE The mean is not rounded before comparison.

  ### 7.3 Chloride content

  The chloride content shall not exceed 0,40 % by mass of cement, or 0,10 % where the grout is in contact with
  prestressing steel. This subclause does not apply to grout without embedded metal.

  ### 7.4 Decision

  A lot that satisfies 7.2 and 7.3 conforms. A lot that fails only the criterion for the mean may be referred for core
  testing, provided that the mean is not less than *f*~k~ and the plant holds third-party certification. Any other lot
  shall be rejected.
contract: |
  inputs:
    spec_strength_mpa: {type: integer, min: 20, max: 80}
    embedment: {type: choice, choices: [PLAIN, REBAR, PT_STRAND]}
    chloride_ppm: {type: integer, min: 0, max: 8000, label: Chloride by mass of cement}
    plant_certified: {type: boolean, may_be_unknown: true, meaning: Null where no certificate is on file}
    specimens:
      type: list
      max_length: 9
      of:
        type: group
        fields:
          age_days: {type: integer, min: 7, max: 56}
          strength_mpa: {type: number, min: 10, max: 100, places: 1}
  outputs:
    lot_status: {type: choice, choices: [PASS, CORE, FAIL, INSUFFICIENT]}
right:
  rule.py: |
    CHLORIDE = {"REBAR": 4000, "PT_STRAND": 1000}

    def rule(spec_strength_mpa, embedment, chloride_ppm, plant_certified, specimens):
        tenths = [round(s["strength_mpa"] * 10) for s in specimens if 26 <= s["age_days"] <= 30]
        if len(tenths) < 3:
            return "INSUFFICIENT"
        fk = spec_strength_mpa * 10
        mean = sum(tenths) / len(tenths)
        margin = 15 if len(tenths) >= 6 else 30
        lowest = fk * 9 // 10 if spec_strength_mpa > 50 else fk - 40
        if min(tenths) < lowest:
            return "FAIL"
        if embedment in CHLORIDE and chloride_ppm > CHLORIDE[embedment]:
            return "FAIL"
        if mean >= fk + margin:
            return "PASS"
        return "CORE" if mean >= fk and plant_certified else "FAIL"
planted:
  thirty days is too old: [rule.py, "<= 30]", "< 30]"]
  chloride at the limit fails: [rule.py, "chloride_ppm >", "chloride_ppm >="]
  the mean is rounded to a whole number: [rule.py, "sum(tenths) / len(tenths)", "round(sum(tenths) / len(tenths), -1)"]
  any plant may have cores tested: [rule.py, " and plant_certified else", " else"]
  the larger sample needs a margin of 2: [rule.py, "margin = 15", "margin = 20"]
other:
  the margin goes by all the cubes: [rule.py, "len(tenths) >= 6", "len(specimens) >= 6"]
  strong grout has the ordinary individual limit: [rule.py, "fk * 9 // 10 if spec_strength_mpa > 50 else ", ""]
  plain grout has the general chloride limit: [rule.py, '{"REBAR"', '{"PLAIN": 4000, "REBAR"']
  late results are kept: [rule.py, '26 <= s["age_days"] <= 30', 's["age_days"] >= 26']
  a low cube may be referred for cores: [rule.py, "    if min(tenths) < lowest:\n        return \"FAIL\"\n", "", "fk + margin:", "fk + margin and min(tenths) >= lowest:"]
