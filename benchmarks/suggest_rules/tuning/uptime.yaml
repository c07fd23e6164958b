source: |
  Schedule 3. Service credits

  3.1 Downtime is the minutes of outage in the month, less those of them that fell in announced maintenance. No more
      than 240 minutes may be taken off in this way.
  3.2 Availability is the share of all the minutes of the calendar month that were not Downtime. It is not rounded.
  3.3 The target is 99.5% on the Standard plan and 99.9% on the Business plan. There is no credit on the Starter plan.
  3.4 Where Availability is below the target, the credit is 10% of the monthly fee; below 99%, 25%; below 97%, 50%.
  3.5 Where a credit is due and the target was also missed in the month before, the credit is increased by half, but not
      beyond 60% of the fee.
  3.6 The credit is rounded to the nearest cent, halves up. A credit of less than $5 is not issued, nor is any credit to
      a customer with an overdue invoice.
contract: |
  inputs:
    plan: {type: choice, choices: [Starter, Standard, Business]}
    fee: {type: number, min: 10, max: 2000, places: 2}
    days_in_month: {type: integer, min: 28, max: 31}
    outage_minutes: {type: integer, min: 0, max: 2000}
    maintenance_minutes: {type: integer, min: 0, max: 600, label: Minutes of the outage in announced maintenance}
    missed_last_month: {type: boolean}
    overdue: {type: boolean}
  outputs:
    credit: {type: number, places: 2}
  accepts: maintenance_minutes <= outage_minutes
right:
  rule.py: |
    from decimal import ROUND_HALF_UP, Decimal

    TARGETS = {"Standard": Decimal("99.5"), "Business": Decimal("99.9")}


    def rule(plan, fee: Decimal, days_in_month, outage_minutes, maintenance_minutes, missed_last_month, overdue):
        if plan not in TARGETS or overdue:
            return 0
        minutes = days_in_month * 24 * 60
        downtime = outage_minutes - min(maintenance_minutes, 240)
        availability = Decimal(100) * (minutes - downtime) / minutes
        if availability >= TARGETS[plan]:
            return 0
        percent = 50 if availability < 97 else 25 if availability < 99 else 10
        if missed_last_month:
            percent = min(percent * Decimal("1.5"), 60)
        credit = (fee * percent / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
        return credit if credit >= 5 else 0
planted:
  availability is rounded to one place:
    [rule.py, "Decimal(100) *", "round(Decimal(100) *", "/ minutes", "/ minutes, 1)"]
  an overdue customer gets a credit: [rule.py, " or overdue:", ":"]
  meeting the target exactly earns a credit: [rule.py, ">= TARGETS", "> TARGETS"]
  the top band starts below 95: [rule.py, "< 97", "< 95"]
  halves go to the even cent: [rule.py, "import ROUND_HALF_UP, ", "import ", ", ROUND_HALF_UP)", ")"]
other:
  every month has thirty days: [rule.py, "days_in_month * 24", "30 * 24"]
  maintenance is taken from the month as well: [rule.py, "* 24 * 60", "* 24 * 60 - min(maintenance_minutes, 240)"]
  maintenance over the allowance is not taken off at all:
    [rule.py, "min(maintenance_minutes, 240)", "(maintenance_minutes if maintenance_minutes <= 240 else 0)"]
  a small credit is raised to the least amount: [rule.py, "credit if credit >= 5 else 0", "max(credit, 5)"]
  the increase is fifty points of the fee: [rule.py, 'percent * Decimal("1.5")', "percent + 50"]
