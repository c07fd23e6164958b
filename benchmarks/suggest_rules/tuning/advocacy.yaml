source: |
  Free representation: guidance for caseworkers on the means test

  Start with capital. This is savings plus any equity in the client's home above £100,000. Clients aged 60 or over have £10,000
  of capital disregarded. If capital exceeds £8,000, refuse. This applies even to clients on income support.

  Then income. Clients on income support pass without further enquiry and pay nothing. For the others, take monthly income and
  deduct £210 for each dependant and the rent actually paid; a client without dependants can deduct at most £545 of rent. A
  result of £315 or less means free help. Above that, up to and including £733, the client pays a contribution. Above £733, refuse.

  In domestic abuse cases we never refuse on either ground: a client who would be refused pays a contribution instead.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 90}
    savings: {type: integer, min: 0, max: 20000}
    equity: {type: integer, min: 0, max: 130000}
    income_support: {type: boolean}
    income: {type: integer, min: 0, max: 2800}
    dependants: {type: integer, min: 0, max: 4}
    rent: {type: integer, min: 0, max: 1200}
    matter: {type: choice, choices: [housing, debt, family, domestic abuse]}
  outputs:
    result: {type: choice, choices: [free, contribution, refused]}
right:
  rule.py: |
    def rule(age, savings, equity, income_support, income, dependants, rent, matter):
        failed = "contribution" if matter == "domestic abuse" else "refused"
        capital = savings + max(equity - 100000, 0)
        if age >= 60:
            capital -= 10000
        if capital > 8000:
            return failed
        if income_support:
            return "free"
        housing = rent if dependants else min(rent, 545)
        left = income - 210 * dependants - housing
        if left <= 315:
            return "free"
        return "contribution" if left <= 733 else failed
planted:
  the disregard starts at 61: [rule.py, "age >= 60", "age > 60"]
  capital of 8000 is too much: [rule.py, "> 8000", ">= 8000"]
  a dependant is worth 190: [rule.py, "210", "190"]
  rent is never limited: [rule.py, "    housing = rent if dependants else min(rent, 545)\n", "", "- housing", "- rent"]
  income support does not pass: [rule.py, "    if income_support:\n        return \"free\"\n", ""]
other:
  income support skips the capital test: [rule.py, "    if income_support:\n        return \"free\"\n", "", "    failed =", "    if income_support:\n        return \"free\"\n    failed ="]
  unused home allowance offsets savings: [rule.py, "max(equity - 100000, 0)", "equity - 100000"]
  rent is limited for everyone: [rule.py, "rent if dependants else min(rent, 545)", "min(rent, 545)"]
  abuse waives only the income limit: [rule.py, "        return failed", '        return "refused"']
  the age disregard covers savings only: [rule.py, "capital -= 10000", "capital -= min(savings, 10000)"]
