source: |
  Who can have a plot

  You can join the allotment list if you are 18 or over and live in postcode district HB1, HB2 or HB7. It doesn't matter whether you
  type the district in capitals. If you live elsewhere you can still join, provided you work in the town for at least 20 hours a week.

  We can't accept you if your household already rents 250 square metres or more from us, or if we ended a tenancy of yours for
  neglect fewer than 3 years ago.

  You go on the priority list if you have no garden and your household has no plot yet. A referral from your GP also puts you on the
  priority list, garden or plot or not, but only if you live in one of the three districts. Everyone else we accept goes on the standard list.
contract: |
  inputs:
    age: {type: integer, min: 14, max: 100}
    district: {type: text, pattern: "[Hh][Bb][1-9][0-9]?", label: Postcode district}
    hours_in_town: {type: integer, min: 0, max: 60, label: Hours worked in the town each week}
    area_rented: {type: integer, min: 0, max: 600, unit: square metres}
    years_since_ended: {type: integer, min: 0, max: 25, may_be_none: true, label: Full years since a tenancy was ended for neglect}
    garden: {type: boolean}
    gp_referral: {type: boolean}
  outputs:
    list: {type: choice, choices: [priority, standard, not accepted]}
right:
  rule.py: |
    DISTRICTS = ("HB1", "HB2", "HB7")


    def rule(age, district, hours_in_town, area_rented, years_since_ended, garden, gp_referral):
        resident = district.upper() in DISTRICTS
        if age < 18 or not (resident or hours_in_town >= 20):
            return "not accepted"
        if area_rented >= 250:
            return "not accepted"
        if years_since_ended is not None and years_since_ended < 3:
            return "not accepted"
        if not garden and area_rented == 0:
            return "priority"
        if gp_referral and resident:
            return "priority"
        return "standard"
planted:
  exactly 250 square metres is allowed: [rule.py, "area_rented >= 250", "area_rented > 250"]
  the district must be in capitals: [rule.py, "district.upper()", "district"]
  sixteen hours are enough: [rule.py, ">= 20", ">= 16"]
  a referral counts wherever one lives: [rule.py, "gp_referral and resident", "gp_referral"]
  no garden or no plot gives priority: [rule.py, "not garden and", "not garden or"]
other:
  districts are matched by their start: [rule.py, "district.upper() in DISTRICTS", "district.upper().startswith(DISTRICTS)"]
  zero years is taken for never: [rule.py, "years_since_ended is not None and", "years_since_ended and"]
  a referral overrides the area limit: [rule.py, "    if gp_referral and resident:\n        return \"priority\"\n", "", "    if area_rented >= 250:", "    if gp_referral and resident:\n        return \"priority\"\n    if area_rented >= 250:"]
  only residents get any priority: [rule.py, "if not garden and", "if resident and not garden and"]
  workers need not be adults: [rule.py, "age < 18 or not (resident or hours_in_town >= 20)", "not (age >= 18 and resident or hours_in_town >= 20)"]
