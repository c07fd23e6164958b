source: |
  Income protection policy, part 4: what we pay each month

  4.1 Your insured income is 60% of the first £60,000 of your yearly earnings before the illness, plus 45% of the rest, divided by 12.
  4.2 The starting amount is the lower of your insured income and the monthly cover in your schedule.
  4.3 If you worked at least 16 hours a week before the illness, the starting amount is never less than £1,200 or your monthly cover,
  whichever is lower.
  4.4 From the starting amount we deduct all of any sick pay from your employer and half of any ill-health pension. We do not deduct
  state benefits.
  4.5 If you have returned to work on lower earnings, we reduce what is left in proportion: we pay the share of it that your loss of
  earnings bears to your earnings before the illness. We pay nothing if that loss is less than 20%.
  4.6 On the Budget plan the payment is halved after the 24th month of a claim.
  4.7 The payment is never below nil. It is rounded once, at the end, to the nearest penny, with halves going up.
contract: |
  inputs:
    earnings_before: {type: integer, min: 6000, max: 150000, unit: GBP a year, label: Earnings before the illness}
    monthly_cover: {type: integer, min: 300, max: 8000, unit: GBP}
    weekly_hours: {type: integer, min: 4, max: 60, unit: hours}
    sick_pay: {type: number, min: 0, max: 2000, places: 2, unit: GBP a month}
    pension: {type: number, min: 0, max: 1500, places: 2, unit: GBP a month, label: Ill-health pension}
    state_benefits: {type: number, min: 0, max: 900, places: 2, unit: GBP a month}
    earnings_now: {type: integer, min: 0, max: 150000, unit: GBP a year, meaning: Nil if not back at work.}
    plan: {type: choice, choices: [Budget, Full]}
    claim_month: {type: integer, min: 1, max: 60}
  accepts: earnings_now <= earnings_before
  outputs:
    payment: {type: number, places: 2, unit: GBP}
right:
  rule.py: |
    """Monthly payment under part 4 of the income protection policy."""

    from decimal import ROUND_HALF_UP, Decimal

    ZERO = Decimal("0")
    PENNY = Decimal("0.01")
    MONTHS_PER_YEAR = 12

    TIER_LIMIT = Decimal("60000")
    FIRST_TIER_RATE = Decimal("0.60")
    UPPER_TIER_RATE = Decimal("0.45")
    GUARANTEE = Decimal("1200")
    GUARANTEE_HOURS = 16
    PENSION_OFFSET_RATE = Decimal("0.5")
    MINIMUM_LOSS = Decimal("0.20")
    BUDGET_FULL_MONTHS = 24


    def insured_income(annual: Decimal) -> Decimal:
        """Clause 4.1: the monthly income that can be insured."""
        first_tier = min(annual, TIER_LIMIT)
        upper_tier = max(annual - TIER_LIMIT, ZERO)
        yearly = first_tier * FIRST_TIER_RATE + upper_tier * UPPER_TIER_RATE
        return yearly / MONTHS_PER_YEAR


    def starting_amount(annual: Decimal, cover: Decimal, hours: int) -> Decimal:
        """Clauses 4.2 and 4.3: the amount before deductions."""
        amount = min(insured_income(annual), cover)
        if hours >= GUARANTEE_HOURS:
            amount = max(amount, min(GUARANTEE, cover))
        return amount


    def rule(
        earnings_before: int,
        monthly_cover: int,
        weekly_hours: int,
        sick_pay: Decimal,
        pension: Decimal,
        state_benefits: Decimal,
        earnings_now: int,
        plan: str,
        claim_month: int,
    ) -> Decimal:
        """Work out one month's payment.

        Returns:
            The payment in pounds and pence.

        Raises:
            ValueError: If the earnings or the month of the claim are not positive.
        """
        if earnings_before <= 0:
            raise ValueError("earnings_before must be positive")
        if claim_month < 1:
            raise ValueError("claim_month starts at 1")

        previous = Decimal(earnings_before)
        benefit = starting_amount(previous, Decimal(monthly_cover), weekly_hours)

        # Clause 4.4: other income. State benefits are left out.
        offsets = sick_pay + pension * PENSION_OFFSET_RATE
        benefit = max(benefit - offsets, ZERO)

        # Clause 4.5: a proportionate benefit after a return to work.
        loss = previous - earnings_now
        if loss < previous * MINIMUM_LOSS:
            return ZERO
        benefit = benefit * loss / previous

        # Clause 4.6: long claims on the Budget plan.
        if plan == "Budget" and claim_month > BUDGET_FULL_MONTHS:
            benefit /= 2

        return benefit.quantize(PENNY, rounding=ROUND_HALF_UP)
planted:
  the 24th month is halved: [rule.py, "claim_month > BUDGET", "claim_month >= BUDGET"]
  halves go to the even penny:
    - rule.py
    - "import ROUND_HALF_UP, Decimal"
    - "import Decimal"
    - "PENNY, rounding=ROUND_HALF_UP"
    - "PENNY"
  a small loss is still paid:
    - rule.py
    - "MINIMUM_LOSS = Decimal(\"0.20\")\n"
    - ""
    - "    if loss < previous * MINIMUM_LOSS:\n        return ZERO\n"
    - ""
  the guarantee needs no hours:
    - rule.py
    - "GUARANTEE_HOURS = 16\n"
    - ""
    - "cover: Decimal, hours: int)"
    - "cover: Decimal)"
    - "    if hours >= GUARANTEE_HOURS:\n        amount = max(amount, min(GUARANTEE, cover))\n    return amount"
    - "    return max(amount, min(GUARANTEE, cover))"
    - "Decimal(monthly_cover), weekly_hours)"
    - "Decimal(monthly_cover))"
  the upper rate is 40 per cent: [rule.py, "\"0.45\"", "\"0.40\""]
other:
  the guarantee can exceed the cover: [rule.py, "max(amount, min(GUARANTEE, cover))", "max(amount, GUARANTEE)"]
  deductions come after the proportion:
    - rule.py
    - "    # Clause 4.4: other income. State benefits are left out.\n    offsets = sick_pay + pension * PENSION_OFFSET_RATE\n    benefit = max(benefit - offsets, ZERO)\n\n"
    - ""
    - "    # Clause 4.6:"
    - "    # Clause 4.4: other income. State benefits are left out.\n    offsets = sick_pay + pension * PENSION_OFFSET_RATE\n    benefit = max(benefit - offsets, ZERO)\n\n    # Clause 4.6:"
  high earners have the upper rate on everything:
    - rule.py
    - "    first_tier = min(annual, TIER_LIMIT)\n    upper_tier = max(annual - TIER_LIMIT, ZERO)\n    yearly = first_tier * FIRST_TIER_RATE + upper_tier * UPPER_TIER_RATE\n    return yearly / MONTHS_PER_YEAR"
    - "    rate = FIRST_TIER_RATE if annual <= TIER_LIMIT else UPPER_TIER_RATE\n    return annual * rate / MONTHS_PER_YEAR"
  sick pay is halved too:
    - rule.py
    - "PENSION_OFFSET_RATE = "
    - "OFFSET_RATE = "
    - "sick_pay + pension * PENSION_OFFSET_RATE"
    - "(sick_pay + pension) * OFFSET_RATE"
  deductions come off the insured income:
    - rule.py
    - "cover: Decimal, hours: int)"
    - "cover: Decimal, hours: int, other_income: Decimal)"
    - "Clauses 4.2 and 4.3: the amount before deductions."
    - "Clauses 4.2 to 4.4: the amount payable while off work."
    - "min(insured_income(annual), cover)"
    - "min(max(insured_income(annual) - other_income, ZERO), cover)"
    - "    benefit = starting_amount(previous, Decimal(monthly_cover), weekly_hours)\n"
    - ""
    - "    benefit = max(benefit - offsets, ZERO)"
    - "    benefit = starting_amount(previous, Decimal(monthly_cover), weekly_hours, offsets)"
