source: |
  STATUTORY INSTRUMENTS

  # 2025 No. 1184

  ## The Coastal Erosion (Displacement Payments) Regulations 2025

  **Entitlement**

  **4.**—(1) A person ("P") is entitled to a displacement payment if—

  (a) P occupied the dwelling as P's only or main residence throughout the period of twelve months ending with the
  displacement; and

  (b) P's capital does not exceed £16,000 or, where P has attained pensionable age, £23,250.

  (2) Paragraph (1)(b) does not apply where P is in receipt of income support or guarantee credit.

  **Amount**

  **5.**—(1) The amount of the payment is—

  (a) in the case of an owner (whether freehold or leasehold), 7½ per cent. of the market value of the dwelling, but
  not less than £4,200 nor more than £27,000;

  (b) in any other case, £4,200.

  (2) That amount is increased by £350 in respect of each dependent child, other than the first, up to a maximum
  increase of £1,050.

  (3) There is to be deducted from the amount so determined one half of so much of any insurance proceeds as exceeds
  £2,000, but not so as to reduce it below nil.

  (4) Where the resulting amount is not a multiple of £1, it is to be rounded up to the next such multiple.
contract: |
  inputs:
    tenure_cd: {type: choice, choices: [FH, LH, PRS, SOC]}
    main_res_ind: {type: boolean}
    occupancy_months: {type: integer, min: 0, max: 720}
    capital_amt: {type: number, min: 0, max: 250000, places: 2}
    spa_reached_ind: {type: boolean}
    benefit_cd: {type: choice, choices: [IS, PC_GUARANTEE, PC_SAVINGS, HB], may_be_none: true}
    valuation_amt: {type: integer, min: 0, max: 1500000}
    dep_child_cnt: {type: integer, min: 0, max: 10}
    ins_recovery_amt: {type: number, min: 0, max: 100000, places: 2}
  outputs:
    award_amt: {type: integer, min: 0, unit: GBP}
right:
  rule.py: |
    from fractions import Fraction
    from math import ceil

    def rule(tenure_cd, main_res_ind, occupancy_months, capital_amt, spa_reached_ind, benefit_cd, valuation_amt,
             dep_child_cnt, ins_recovery_amt):
        if not main_res_ind or occupancy_months < 12:
            return 0
        passported = benefit_cd in ("IS", "PC_GUARANTEE")
        limit = 23250 if spa_reached_ind else 16000
        if capital_amt > limit and not passported:
            return 0
        amount = 4200
        if tenure_cd in ("FH", "LH"):
            amount = min(max(valuation_amt * Fraction(75, 1000), 4200), 27000)
        amount += min(350 * max(dep_child_cnt - 1, 0), 1050)
        proceeds = Fraction(str(ins_recovery_amt))
        amount -= max(proceeds - 2000, Fraction(0)) / 2
        return ceil(max(amount, 0))
planted:
  twelve months is too short: [rule.py, "months < 12", "months <= 12"]
  capital at the limit is too much: [rule.py, "capital_amt > limit", "capital_amt >= limit"]
  rounded to the nearest pound: [rule.py, "return ceil(", "return round("]
  the increase has no maximum: [rule.py, "min(350 * max(dep_child_cnt - 1, 0), 1050)", "350 * max(dep_child_cnt - 1, 0)"]
  the pensioner's limit is 23500: [rule.py, "23250", "23500"]
other:
  savings credit lifts the capital test: [rule.py, '"PC_GUARANTEE")', '"PC_GUARANTEE", "PC_SAVINGS")']
  the ceiling covers the increase for children: [rule.py, "    proceeds = ", "    amount = min(amount, 27000)\n    proceeds = "]
  half of all proceeds is deducted: [rule.py, "max(proceeds - 2000, Fraction(0)) / 2", "proceeds / 2 if proceeds > 2000 else 0"]
  a benefit lifts the residence test too: [rule.py, "if not main_res_ind or occupancy_months < 12:", 'if (not main_res_ind or occupancy_months < 12) and benefit_cd not in ("IS", "PC_GUARANTEE"):']
  a leaseholder is a tenant: [rule.py, 'in ("FH", "LH")', '== "FH"']
