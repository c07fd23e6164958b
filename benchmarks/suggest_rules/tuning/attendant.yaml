source: |
  Guidance to assessors: the weekly direct payment for a personal assistant.

  Begin with the budget. Daytime hours are costed at £14.60 when the person employs the assistant and £21.00 when an
  agency does. A night is costed at a flat £68 if the assistant may sleep, and as nine hours at the daytime rate if the
  assistant must stay awake. An employer also gets £12 a week for insurance and payroll.

  Then work out the person's contribution. Take weekly income, and add £1 for each £250, or part of £250, of capital
  above £14,000. Take off disability-related spending, allowing £20 where the person shows less than that. Take off a
  protected amount of £175, or £220 from the age of 66. The person contributes 70% of whatever remains, up to £150.

  Pay the budget less the contribution, if that leaves anything. Someone with more than £23,000 of capital gets no
  payment. People receiving hospital aftercare contribute nothing, and their capital is ignored altogether.
contract: |
  inputs:
    hours: {type: integer, min: 0, max: 70}
    nights: {type: integer, min: 0, max: 7}
    waking: {type: boolean, label: The assistant must stay awake at night}
    arrangement: {type: choice, choices: [employer, agency]}
    age: {type: integer, min: 18, max: 100}
    income: {type: integer, min: 0, max: 700}
    capital: {type: integer, min: 0, max: 40000}
    spending: {type: integer, min: 0, max: 150, label: Disability-related spending}
    aftercare: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    import math

    HOURLY_PENCE = {"employer": 1460, "agency": 2100}


    def rule(hours, nights, waking, arrangement, age, income, capital, spending, aftercare):
        rate = HOURLY_PENCE[arrangement]
        per_night = 9 * rate if waking else 6800
        budget = hours * rate + nights * per_night
        if arrangement == "employer":
            budget += 1200
        if aftercare:
            return budget / 100
        if capital > 23000:
            return 0
        tariff = math.ceil(max(capital - 14000, 0) / 250)
        protected = 220 if age >= 66 else 175
        spare = max(income + tariff - max(spending, 20) - protected, 0)
        contribution = min(70 * spare, 15000)
        return max(budget - contribution, 0) / 100
planted:
  a part of 250 is dropped: [rule.py, "math.ceil", "math.floor"]
  capital of exactly 23000 is too much: [rule.py, "> 23000", ">= 23000"]
  the higher protected amount starts at 65: [rule.py, "age >= 66", "age >= 65"]
  an agency user gets the payroll money: [rule.py, "    if arrangement == \"employer\":\n        budget", "    budget"]
  a waking night is eight hours: [rule.py, "9 * rate", "8 * rate"]
other:
  the capital limit comes before aftercare:
    - rule.py
    - "    if capital > 23000:\n        return 0\n"
    - ""
    - "    if aftercare:"
    - "    if capital > 23000:\n        return 0\n    if aftercare:"
  the twenty pounds is a ceiling on spending: [rule.py, "max(spending, 20)", "min(spending, 20)"]
  a waking night is always at the employer's rate: [rule.py, "9 * rate", '9 * HOURLY_PENCE["employer"]']
  the standard allowance is only for those who show nothing: [rule.py, "max(spending, 20)", "(spending or 20)"]
  the tariff is added after the floor at zero:
    [rule.py, "income + tariff - ", "income - ", "protected, 0)", "protected, 0) + tariff"]
