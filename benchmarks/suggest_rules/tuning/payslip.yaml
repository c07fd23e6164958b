source: |
  How we work out your weekly pay

  You get your hourly rate for the first 38 hours, and time and a half for any beyond that. Supervisors are paid plain
  time for all their hours. Each night shift adds a flat £12.

  If you are in the pension scheme, 5% of your basic pay goes into it. Basic pay is your rate for up to 38 hours: it
  leaves out extra hours and night money.

  Tax is 20% of what is left after the pension, on the part above £240. If this is your second job, there is no £240
  allowance. If you have a student loan, we also take 9% of your gross pay above £480, rounded down to whole pounds.

  The rest is yours. We round it to the nearest penny at the very end, halves upward.
contract: |
  inputs:
    rate: {type: number, min: 8, max: 40, places: 2, unit: pounds an hour}
    hours: {type: integer, min: 0, max: 70}
    grade: {type: choice, choices: [trainee, operative, supervisor]}
    night_shifts: {type: integer, min: 0, max: 6}
    in_pension: {type: boolean}
    second_job: {type: boolean}
    student_loan: {type: boolean}
  accepts: night_shifts * 4 <= hours
  outputs:
    net: {type: number, places: 2}
right:
  rule.py: |
    from decimal import ROUND_HALF_UP, Decimal as D


    def rule(rate: D, hours, grade, night_shifts, in_pension, second_job, student_loan):
        rate = D(str(rate))
        basic = rate * min(hours, 38)
        multiplier = D(1) if grade == "supervisor" else D("1.5")
        overtime = rate * multiplier * max(hours - 38, 0)
        gross = basic + overtime + 12 * night_shifts

        pension = basic * D("0.05") if in_pension else 0
        allowance = 0 if second_job else 240
        tax = max(gross - pension - allowance, 0) * D("0.2")
        loan = int(max(gross - 480, 0) * D("0.09")) if student_loan else 0

        net = gross - pension - tax - loan
        return net.quantize(D("0.01"), ROUND_HALF_UP)
planted:
  the loan is rounded to the nearest pound: [rule.py, "loan = int(", "loan = round("]
  supervisors get time and a half: [rule.py, 'D(1) if grade == "supervisor" else ', ""]
  the loan starts at 490: [rule.py, "gross - 480", "gross - 490"]
  a second job keeps the allowance: [rule.py, "0 if second_job else 240", "240"]
  half pennies round to even:
    [rule.py, "import ROUND_HALF_UP, Decimal", "import Decimal", ", ROUND_HALF_UP)", ")"]
other:
  the pension is taken on gross pay: [rule.py, "pension = basic *", "pension = gross *"]
  the loan is figured after the pension: [rule.py, "gross - 480", "gross - pension - 480"]
  low pay earns negative tax: [rule.py, "max(gross - pension - allowance, 0)", "(gross - pension - allowance)"]
  supervisors are not paid for extra hours: [rule.py, "D(1) if", "D(0) if"]
  night money is left out of tax:
    [rule.py, "max(gross - pension - allowance", "max(basic + overtime - pension - allowance"]
