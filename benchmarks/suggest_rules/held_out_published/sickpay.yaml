source: |
  # 8. When you're unwell

  ## 8.4 Company Sick Pay (CSP)

  We don't want you worrying about money while you get better. How much CSP you can get depends on how long you've been
  with us on the first day of your absence:

  | Length of service | Full pay | Then half pay |
  |---|---|---|
  | Under six months | – | – |
  | Six months to under 2 years | 2 weeks | 2 weeks |
  | 2 to under 5 years | 6 weeks | 6 weeks |
  | 5 years + | 13 weeks | 13 weeks |

  A "week" is the number of days you normally work in a week, so part-time colleagues get a pro-rata allowance. Any CSP
  days you've had in the last 12 months come off your allowance, full-pay days first.

  **Things to know**

  - From your fourth absence in a rolling 12 months, the first two working days are unpaid. These don't use up your
    allowance, and we'll never apply them to pregnancy-related sickness.
  - Off for more than five working days? We'll need a fit note. Without one, we won't pay for anything after your fifth
    working day off.
  - Hurt at work? You'll get full pay for the whole absence from day one, whatever your service, and none of the limits
    above apply.
  - Casual workers aren't eligible for CSP in any circumstances.

  *Half pay is worked out on the total and rounded up to the penny. Questions? Ask the People Team (ext. 4400).*
contract: |
  inputs:
    worker_type: {type: choice, choices: [PERM, FTC, CASUAL]}
    service_months: {type: integer, min: 0, max: 540}
    days_per_week: {type: integer, min: 1, max: 6}
    day_rate_pence: {type: integer, min: 4000, max: 60000}
    absence_reason: {type: choice, choices: [SICK, SICK_PREG, IND_INJURY]}
    absence_work_days: {type: integer, min: 1, max: 200}
    prior_spells_r12: {type: integer, min: 0, max: 15, label: Earlier absences in the rolling year}
    csp_days_r12: {type: integer, min: 0, max: 160}
    fit_note_received: {type: boolean}
  outputs:
    csp_pence: {type: integer, min: 0}
right:
  rule.py: |
    def rule(worker_type, service_months, days_per_week, day_rate_pence, absence_reason, absence_work_days,
             prior_spells_r12, csp_days_r12, fit_note_received):
        if worker_type == "CASUAL":
            return 0
        if absence_reason == "IND_INJURY":
            return absence_work_days * day_rate_pence
        weeks = 13 if service_months >= 60 else 6 if service_months >= 24 else 2 if service_months >= 6 else 0
        allowance = weeks * days_per_week
        days = absence_work_days if fit_note_received else min(absence_work_days, 5)
        if prior_spells_r12 >= 3 and absence_reason != "SICK_PREG":
            days = max(days - 2, 0)
        full_left = max(allowance - csp_days_r12, 0)
        half_left = max(allowance - max(csp_days_r12 - allowance, 0), 0)
        full = min(days, full_left)
        half = min(days - full, half_left)
        return full * day_rate_pence + (half * day_rate_pence + 1) // 2
planted:
  two years is in the lower band: [rule.py, ">= 24", "> 24"]
  pregnancy has unpaid days: [rule.py, ' and absence_reason != "SICK_PREG"', ""]
  half pay is rounded down: [rule.py, " + 1) // 2", ") // 2"]
  a fit note is needed after seven days: [rule.py, "work_days, 5)", "work_days, 7)"]
  the top band is twelve weeks: [rule.py, "weeks = 13", "weeks = 12"]
other:
  this absence is not counted among the four: [rule.py, "r12 >= 3", "r12 >= 4"]
  a week is always five days: [rule.py, "weeks * days_per_week", "weeks * 5"]
  earlier days never reduce half pay: [rule.py, "max(allowance - max(csp_days_r12 - allowance, 0), 0)", "allowance"]
  injured casual workers are paid: [rule.py, '== "CASUAL":', '== "CASUAL" and absence_reason != "IND_INJURY":']
  without a fit note nothing is paid: [rule.py, "if fit_note_received else min(absence_work_days, 5)", "if fit_note_received or absence_work_days <= 5 else 0"]
