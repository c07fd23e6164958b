source: |
  Publicly funded representation before tribunals

  (1) Funding is available for cases about housing, debt, family matters and domestic abuse, and for no others.
  (2) The applicant's gross income must not exceed £2,650 a month. That limit rises by £220 for each dependent child after the fourth.
  (3) Disposable income must not exceed £730 a month. It is gross income, less housing costs, less £210 for each dependent child.
  (4) For an applicant with no dependent children, no more than £545 of housing costs may be deducted.
  (5) Capital must not exceed £8,000. For an applicant aged 60 or over, the first £10,000 of capital is ignored.
  (6) A person on income support is treated as meeting paragraphs (2) and (3), but must still meet paragraph (5).
  (7) In a case of domestic abuse, paragraphs (2) to (5) do not apply.
  (8) In every case the prospects of success must be at least 50 per cent. If they have not been assessed, an applicant who otherwise
  qualifies is given funding for investigation only.
contract: |
  inputs:
    matter: {type: choice, choices: [housing, debt, family, domestic abuse, employment, consumer]}
    gross_income: {type: integer, min: 0, max: 5000, unit: GBP a month}
    housing_costs: {type: integer, min: 0, max: 2500, unit: GBP a month}
    children: {type: integer, min: 0, max: 8, label: Dependent children}
    capital: {type: integer, min: 0, max: 40000, unit: GBP}
    age: {type: integer, min: 18, max: 100}
    income_support: {type: boolean}
    prospects: {type: integer, min: 0, max: 100, unit: "%", may_be_unknown: true, label: Prospects of success}
  outputs:
    funding: {type: choice, choices: [full, investigation only, refused]}
right:
  rule.py: |
    from __future__ import annotations

    from enum import Enum


    class Matter(str, Enum):
        HOUSING = "housing"
        DEBT = "debt"
        FAMILY = "family"
        DOMESTIC_ABUSE = "domestic abuse"
        EMPLOYMENT = "employment"
        CONSUMER = "consumer"


    IN_SCOPE = {Matter.HOUSING, Matter.DEBT, Matter.FAMILY, Matter.DOMESTIC_ABUSE}

    # Paragraph 2
    GROSS_INCOME_LIMIT = 2650
    CHILDREN_WITHIN_LIMIT = 4
    UPLIFT_PER_CHILD = 220

    # Paragraphs 3 and 4
    DISPOSABLE_INCOME_LIMIT = 730
    CHILD_ALLOWANCE = 210
    HOUSING_COSTS_CAP = 545

    # Paragraph 5
    CAPITAL_LIMIT = 8000
    DISREGARD_AGE = 60
    CAPITAL_DISREGARD = 10000

    # Paragraph 8
    MIN_PROSPECTS = 50


    def gross_limit_for(dependants: int) -> int:
        """The gross income limit, with the uplift for a large family."""
        extra = max(0, dependants - CHILDREN_WITHIN_LIMIT)
        return GROSS_INCOME_LIMIT + extra * UPLIFT_PER_CHILD


    def disposable_income(income: int, rent: int, dependants: int) -> int:
        """Monthly income after the permitted deductions."""
        if dependants == 0:
            rent = min(rent, HOUSING_COSTS_CAP)
        return income - rent - dependants * CHILD_ALLOWANCE


    def assessed_capital(amount: int, applicant_age: int) -> int:
        """Capital after the disregard for older applicants."""
        if applicant_age >= DISREGARD_AGE:
            return max(0, amount - CAPITAL_DISREGARD)
        return amount


    def rule(
        matter: str,
        gross_income: int,
        housing_costs: int,
        children: int,
        capital: int,
        age: int,
        income_support: bool,
        prospects: int | None,
    ) -> str:
        """Apply the tests of scope, means and merits."""
        category = Matter(matter)  # Raises ValueError for an unrecognised matter.

        income_ok = income_support or all([
            gross_income <= gross_limit_for(children),
            disposable_income(gross_income, housing_costs, children) <= DISPOSABLE_INCOME_LIMIT,
        ])
        capital_ok = assessed_capital(capital, age) <= CAPITAL_LIMIT
        means_ok = category is Matter.DOMESTIC_ABUSE or (income_ok and capital_ok)

        if not all([category in IN_SCOPE, means_ok]):
            return "refused"
        if prospects is None:
            return "investigation only"
        return "full" if prospects >= MIN_PROSPECTS else "refused"
planted:
  housing costs are never capped:
    - rule.py
    - "# Paragraphs 3 and 4"
    - "# Paragraph 3"
    - "HOUSING_COSTS_CAP = 545\n"
    - ""
    - "    if dependants == 0:\n        rent = min(rent, HOUSING_COSTS_CAP)\n"
    - ""
  the disregard starts at 61: [rule.py, "applicant_age >= DISREGARD_AGE", "applicant_age > DISREGARD_AGE"]
  either income test will do: [rule.py, "income_support or all([", "income_support or any(["]
  unassessed prospects are refused:
    - rule.py
    - "    if prospects is None:\n        return \"investigation only\"\n    return \"full\" if prospects >= MIN_PROSPECTS else \"refused\""
    - "    has_merit = prospects is not None and prospects >= MIN_PROSPECTS\n    return \"full\" if has_merit else \"refused\""
  the child allowance is 220: [rule.py, "CHILD_ALLOWANCE = 210", "CHILD_ALLOWANCE = 220"]
other:
  income support passes the capital test too:
    - rule.py
    - "income_ok = income_support or all(["
    - "income_ok = all(["
    - "    means_ok = category is Matter.DOMESTIC_ABUSE or (income_ok and capital_ok)"
    - "    passported = income_support or category is Matter.DOMESTIC_ABUSE\n    means_ok = passported or (income_ok and capital_ok)"
  a large family has the uplift for every child:
    - rule.py
    - "    extra = max(0, dependants - CHILDREN_WITHIN_LIMIT)\n    return GROSS_INCOME_LIMIT + extra * UPLIFT_PER_CHILD"
    - "    if dependants > CHILDREN_WITHIN_LIMIT:\n        return GROSS_INCOME_LIMIT + dependants * UPLIFT_PER_CHILD\n    return GROSS_INCOME_LIMIT"
  the disregard is read as a higher limit:
    - rule.py
    - "CAPITAL_DISREGARD = 10000"
    - "OLDER_CAPITAL_LIMIT = 10000"
    - "DISREGARD_AGE = 60"
    - "OLDER_AGE = 60"
    - "def assessed_capital(amount: int, applicant_age: int) -> int:\n    \"\"\"Capital after the disregard for older applicants.\"\"\"\n    if applicant_age >= DISREGARD_AGE:\n        return max(0, amount - CAPITAL_DISREGARD)\n    return amount"
    - "def capital_limit_for(applicant_age: int) -> int:\n    \"\"\"The capital limit, which is higher for older applicants.\"\"\"\n    if applicant_age >= OLDER_AGE:\n        return OLDER_CAPITAL_LIMIT\n    return CAPITAL_LIMIT"
    - "assessed_capital(capital, age) <= CAPITAL_LIMIT"
    - "capital <= capital_limit_for(age)"
  domestic abuse skips the merits:
    - rule.py
    - "for an unrecognised matter.\n"
    - "for an unrecognised matter.\n\n    # Paragraph 7: these cases are exempt from the tests.\n    if category is Matter.DOMESTIC_ABUSE:\n        return \"full\"\n"
    - "category is Matter.DOMESTIC_ABUSE or (income_ok and capital_ok)"
    - "income_ok and capital_ok"
  the housing cap is a flat deduction:
    - rule.py
    - "HOUSING_COSTS_CAP = 545"
    - "STANDARD_HOUSING_COSTS = 545"
    - "min(rent, HOUSING_COSTS_CAP)"
    - "STANDARD_HOUSING_COSTS"
