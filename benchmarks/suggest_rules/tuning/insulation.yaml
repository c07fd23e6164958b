source: |
  Can I get free insulation?

  You can if your home has an energy rating of D, E, F or G and you pass the income test. If you rent from a private landlord
  the rating must be E, F or G, and your landlord has to agree. Social tenants can't use this scheme: ask your landlord instead.

  You pass the income test if you get a means-tested benefit, or your household's income is under £31,000 a year. That limit
  goes up by £4,500 for each child, for up to four children. If your postcode district is KT4, KT9 or KT17 (it doesn't matter
  whether you type capitals) you pass whatever your income.

  Don't know your rating, or haven't heard from your landlord? If everything else is in order, we'll put your application on
  hold while we find out.
contract: |
  inputs:
    tenure: {type: choice, choices: [owner, private tenant, social tenant]}
    rating: {type: choice, choices: [A, B, C, D, E, F, G], may_be_unknown: true}
    landlord_agrees: {type: boolean, may_be_unknown: true}
    on_benefit: {type: boolean, label: Gets a means-tested benefit}
    income: {type: integer, min: 0, max: 90000, unit: pounds a year}
    children: {type: integer, min: 0, max: 8}
    district: {type: text, pattern: "(KT|kt|Kt)[1-9][0-9]?", label: Postcode district}
  outputs:
    decision: {type: choice, choices: [eligible, on hold, not eligible]}
right:
  rule.py: |
    PRIORITY = ("KT4", "KT9", "KT17")


    def rule(tenure, rating, landlord_agrees, on_benefit, income, children, district):
        if tenure == "social tenant":
            return "not eligible"
        limit = 31000 + 4500 * min(children, 4)
        if not (on_benefit or income < limit or district.upper() in PRIORITY):
            return "not eligible"
        renting = tenure == "private tenant"
        bands = "EFG" if renting else "DEFG"
        checks = [None if rating is None else rating in bands]
        if renting:
            checks.append(landlord_agrees)
        if False in checks:
            return "not eligible"
        return "on hold" if None in checks else "eligible"
planted:
  an income at the limit passes: [rule.py, "income < limit", "income <= limit"]
  the district must be in capitals: [rule.py, "district.upper()", "district"]
  a silent landlord has refused: [rule.py, "append(landlord_agrees)", "append(bool(landlord_agrees))"]
  each child adds 4000: [rule.py, "4500", "4000"]
  a benefit does not pass the test: [rule.py, "on_benefit or ", ""]
other:
  every child raises the limit: [rule.py, "min(children, 4)", "children"]
  districts match by prefix: [rule.py, ".upper() in PRIORITY", ".upper().startswith(PRIORITY)"]
  anything unknown holds a failed application: [rule.py, "    if False in checks:\n        return \"not eligible\"\n    return \"on hold\" if None in checks else \"eligible\"", "    if None in checks:\n        return \"on hold\"\n    return \"eligible\" if all(checks) else \"not eligible\""]
  owners need the tenants' rating: [rule.py, "    bands = \"EFG\" if renting else \"DEFG\"\n", "", "in bands", 'in "EFG"']
  a priority district skips the other tests: [rule.py, " or district.upper() in PRIORITY", "", "    limit = ", "    if district.upper() in PRIORITY:\n        return \"eligible\"\n    limit = "]
