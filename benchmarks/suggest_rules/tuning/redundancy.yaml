source: |
  Staff handbook, section 12: what we pay if your job is made redundant

  You need at least 24 months' service to receive anything. We count complete years only, and no more than 20 of them. For each
  we pay one week's pay, or one and a half weeks' if you are 45 or older on the day you leave. A week's pay is your gross weekly
  pay, up to a ceiling of £720.

  Volunteers for redundancy get a further 20%. Nobody who qualifies gets less than £1,500, that addition included.

  If you turn down a suitable alternative job you lose the payment, unless the job was more than 25 miles from your present
  workplace. Finally, we deduct any training loan you still owe, though we will never ask you to pay us the difference.
contract: |
  inputs:
    months: {type: integer, min: 0, max: 360, label: Months of service}
    age: {type: integer, min: 18, max: 70}
    weekly_pay: {type: integer, min: 100, max: 1500}
    volunteer: {type: boolean}
    refused_job_miles: {type: integer, min: 0, max: 100, may_be_none: true, label: Distance to a suitable job that was turned down}
    training_loan: {type: integer, min: 0, max: 3000}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(months, age, weekly_pay, volunteer, refused_job_miles, training_loan):
        if months < 24:
            return 0
        if refused_job_miles is not None and refused_job_miles <= 25:
            return 0
        years = min(months // 12, 20)
        weeks = years * (1.5 if age >= 45 else 1)
        amount = weeks * min(weekly_pay, 720)
        if volunteer:
            amount *= 1.2
        amount = max(amount, 1500)
        return round(max(amount - training_loan, 0), 2)
planted:
  24 months are too few: [rule.py, "months < 24", "months <= 24"]
  years are rounded to the nearest: [rule.py, "months // 12", "round(months / 12)"]
  the ceiling is 700: [rule.py, "720", "700"]
  any refusal loses the payment: [rule.py, " and refused_job_miles <= 25", ""]
  45 gets the lower rate: [rule.py, "age >= 45", "age > 45"]
other:
  the minimum comes before the addition: [rule.py, "    amount = max(amount, 1500)\n", "", "weeks * min(weekly_pay, 720)", "max(weeks * min(weekly_pay, 720), 1500)"]
  the loan can leave a debt: [rule.py, "max(amount - training_loan, 0)", "amount - training_loan"]
  a job at the same site is no refusal: [rule.py, "refused_job_miles is not None and", "refused_job_miles and"]
  the cap of 20 is on weeks: [rule.py, "min(months // 12, 20)", "months // 12", "years * (1.5 if age >= 45 else 1)", "min(years * (1.5 if age >= 45 else 1), 20)"]
  only years worked from 45 earn more: [rule.py, "years * (1.5 if age >= 45 else 1)", "years + 0.5 * min(years, max(age - 44, 0))"]
