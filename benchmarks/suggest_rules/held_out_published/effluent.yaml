source: |
  # Harnside Water — Wholesale Charges Scheme 2026/27

  ## Schedule 4: Trade effluent

  4.1 Charges are billed quarterly in arrears and are shown exclusive of VAT.

  4.2 **Fixed charge.** £186.00 per annum for each consented discharge, payable in four equal instalments.

  4.3 **Volumetric charges.**

  | Element | Unit | Rate |
  |:--|:--|--:|
  | Reception and conveyance (R) — first 2,500 m³ in the quarter | p/m³ | 41.20 |
  | Reception and conveyance (R) — thereafter | p/m³ | 28.75 |
  | Biological treatment (B) at standard strength¹ | p/m³ | 56.00 |
  | Solids surcharge (S), where suspended solids exceed 400 mg/l | p/m³ | 19.50 |

  4.4 R is not payable where effluent is piped directly to our treatment works. B is not payable where the sewer
  discharges to a sea outfall.

  4.5 Where the discharge is not separately metered, the chargeable volume is taken to be 95% of the water supplied.

  4.6 **Minimum charge.** The total for any quarter, including the fixed charge, shall be not less than £72.50. The
  minimum does not apply to registered charities.

  4.7 Fractions of a penny in the total are disregarded.

  ---

  ¹ Standard strength is a settled chemical oxygen demand (COD) of 700 mg/l. B is varied pro rata to the sampled COD,
  subject to a floor of one half of the rate shown. Standard strength is assumed where no sample has been taken.
contract: |
  inputs:
    billed_volume_m3: {type: integer, min: 0, max: 50000}
    meter_type: {type: choice, choices: [EFFLUENT, SUPPLY]}
    cod_mg_l: {type: integer, min: 0, max: 10000, may_be_none: true}
    tss_mg_l: {type: integer, min: 0, max: 5000}
    discharge_route: {type: choice, choices: [SEWER_STW, DIRECT_STW, SEWER_SEA]}
    customer_class: {type: choice, choices: [SME, CORP, PUBLIC, CHARITY]}
  outputs:
    net_amount_pence: {type: integer, min: 0}
right:
  rule.py: |
    from fractions import Fraction
    from math import floor

    def rule(billed_volume_m3, meter_type, cod_mg_l, tss_mg_l, discharge_route, customer_class):
        volume = Fraction(billed_volume_m3)
        if meter_type == "SUPPLY":
            volume *= Fraction(95, 100)
        fixed = Fraction(18600, 4)
        usage = 0
        if discharge_route != "DIRECT_STW":
            usage += min(volume, 2500) * Fraction("41.20") + max(volume - 2500, 0) * Fraction("28.75")
        if discharge_route != "SEWER_SEA":
            cod = 700 if cod_mg_l is None else cod_mg_l
            usage += volume * 56 * max(Fraction(cod, 700), Fraction(1, 2))
        if tss_mg_l > 400:
            usage += volume * Fraction("19.50")
        total = fixed + usage
        if customer_class != "CHARITY":
            total = max(total, 7250)
        return floor(total)
planted:
  400 mg/l bears the surcharge: [rule.py, "> 400", ">= 400"]
  rounded to the nearest penny: [rule.py, "floor(total)", "round(total)"]
  charities pay the minimum: [rule.py, "    if customer_class != \"CHARITY\":\n        total = max", "    total = max"]
  the lower rate is 28.57: [rule.py, "28.75", "28.57"]
  no sample is read as no strength: [rule.py, "700 if cod_mg_l is None", "0 if cod_mg_l is None"]
other:
  the lower rate covers the whole volume: [rule.py, 'min(volume, 2500) * Fraction("41.20") + max(volume - 2500, 0) * Fraction("28.75")', 'volume * Fraction("41.20" if volume <= 2500 else "28.75")']
  the minimum leaves out the fixed charge: [rule.py, "max(total, 7250)", "fixed + max(usage, 7250)"]
  a sea outfall is excused solids too: [rule.py, "if tss_mg_l > 400", 'if discharge_route != "SEWER_SEA" and tss_mg_l > 400']
  weak effluent has no floor: [rule.py, "max(Fraction(cod, 700), Fraction(1, 2))", "Fraction(cod, 700)"]
  a sample of zero is taken for no sample: [rule.py, "700 if cod_mg_l is None else cod_mg_l", "cod_mg_l or 700"]
