source: |
  Sheltered housing: who may join the waiting list

  1. The scheme is for applicants aged 60 or over. An applicant who receives a disability benefit may join from 55.
  2. The applicant must have lived in the borough for at least 3 of the last 5 years. This is not asked of a former member of the
  armed forces, or of someone who is moving to be near a relative who will care for them.
  3. Savings must not exceed £32,000.
  4. Homeowners may join only if their home has been assessed as unsuitable for their needs.
  5. An applicant who owes £500 or more to a landlord may not join, unless they have kept to a repayment plan for at least 13 weeks.
  6. Wardens do not give personal care. An applicant who needs more than 14 hours of care a week, and who meets every other
  condition, is referred to extra care housing instead.
  7. Where care needs have not yet been assessed and every other condition is met, the application is held until they are.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 105, unit: years}
    disability_benefit: {type: boolean, label: Receives a disability benefit}
    years_in_borough: {type: integer, min: 0, max: 5, unit: years, label: Years in the borough out of the last five}
    connection: {type: choice, choices: [armed forces, caring relative, work, no other connection]}
    savings: {type: integer, min: 0, max: 150000, unit: GBP}
    tenure: {type: choice, choices: [tenant, lodger, owner]}
    home_unsuitable: {type: boolean, label: Present home assessed as unsuitable}
    housing_debt: {type: number, min: 0, max: 5000, places: 2, unit: GBP}
    plan_weeks: {type: integer, min: 0, max: 104, may_be_none: true, label: Weeks of keeping to a repayment plan}
    care_hours: {type: integer, min: 0, max: 40, unit: hours a week, may_be_unknown: true}
  outputs:
    outcome: {type: choice, choices: [join, refuse, extra care, hold]}
right:
  rule.py: |
    """Decide whether an applicant may join the sheltered housing waiting list."""

    from dataclasses import dataclass
    from typing import Optional


    @dataclass(frozen=True)
    class AllocationPolicy:
        """The thresholds of the scheme."""

        standard_age: int = 60
        disability_age: int = 55
        residence_years: int = 3
        savings_limit: int = 32_000
        debt_limit: int = 500
        repayment_weeks: int = 13
        max_care_hours: int = 14


    POLICY = AllocationPolicy()

    # Applicants with one of these connections need not have lived in the borough.
    RESIDENCE_EXEMPTIONS = frozenset({"armed forces", "caring relative"})


    def _is_old_enough(years: int, on_benefit: bool, policy: AllocationPolicy) -> bool:
        minimum = policy.disability_age if on_benefit else policy.standard_age
        return years >= minimum


    def _has_local_connection(years: int, ground: str, policy: AllocationPolicy) -> bool:
        if ground in RESIDENCE_EXEMPTIONS:
            return True
        return years >= policy.residence_years


    def _is_barred_by_debt(owed: float, weeks_paid: Optional[int], policy: AllocationPolicy) -> bool:
        """A large debt bars the applicant until a repayment plan is established."""
        if owed < policy.debt_limit:
            return False
        plan_established = (
            weeks_paid is not None
            and weeks_paid >= policy.repayment_weeks
        )
        return not plan_established


    def rule(
        age: int,
        disability_benefit: bool,
        years_in_borough: int,
        connection: str,
        savings: int,
        tenure: str,
        home_unsuitable: bool,
        housing_debt: float,
        plan_weeks: Optional[int],
        care_hours: Optional[int],
    ) -> str:
        """Return the outcome of the application.

        Raises:
            ValueError: if an amount of money is negative.
        """
        if savings < 0 or housing_debt < 0:
            raise ValueError("savings and housing_debt must not be negative")

        reasons: list[str] = []
        if not _is_old_enough(age, disability_benefit, POLICY):
            reasons.append("below the minimum age")
        if not _has_local_connection(years_in_borough, connection, POLICY):
            reasons.append("no local connection")
        if savings > POLICY.savings_limit:
            reasons.append("savings above the limit")
        if tenure == "owner" and not home_unsuitable:
            reasons.append("owns a suitable home")
        if _is_barred_by_debt(housing_debt, plan_weeks, POLICY):
            reasons.append("outstanding housing debt")

        if reasons:
            return "refuse"

        # Care needs decide between the two kinds of housing.
        if care_hours is None:
            return "hold"
        if care_hours > POLICY.max_care_hours:
            return "extra care"
        return "join"
planted:
  a debt of exactly 500 is allowed: [rule.py, "owed < policy", "owed <= policy"]
  a caring relative gives no exemption:
    - rule.py
    - "# Applicants with one of these connections need not have lived in the borough.\nRESIDENCE_EXEMPTIONS = frozenset({\"armed forces\", \"caring relative\"})"
    - "# Former members of the armed forces need not have lived in the borough.\nRESIDENCE_EXEMPTIONS = frozenset({\"armed forces\"})"
  unassessed care needs are read as none:
    - rule.py
    - "    if care_hours is None:\n        return \"hold\"\n    if care_hours > POLICY"
    - "    if (care_hours or 0) > POLICY"
  the plan must run for 12 weeks: [rule.py, "int = 13", "int = 12"]
  any repayment plan lifts the bar:
    - rule.py
    - "    repayment_weeks: int = 13\n"
    - ""
    - "until a repayment plan is established."
    - "unless there is a repayment plan."
    - "    plan_established = (\n        weeks_paid is not None\n        and weeks_paid >= policy.repayment_weeks\n    )\n    return not plan_established"
    - "    return weeks_paid is None"
other:
  it holds before it refuses:
    - rule.py
    - "    if care_hours is None:\n        return \"hold\"\n"
    - ""
    - "    reasons: list[str] = []"
    - "    # No decision can be made without a care assessment.\n    if care_hours is None:\n        return \"hold\"\n\n    reasons: list[str] = []"
  high care needs are refused:
    - rule.py
    - "        return \"extra care\""
    - "        return \"refuse\""
    - "Care needs decide between the two kinds of housing."
    - "Wardens do not give personal care."
  lodgers are treated as owners:
    - rule.py
    - "tenure == \"owner\" and"
    - "tenure != \"tenant\" and"
    - "\"owns a suitable home\""
    - "\"already suitably housed\""
  work counts as an exemption:
    - rule.py
    - "# Applicants with one of these connections need not have lived in the borough.\nRESIDENCE_EXEMPTIONS = frozenset({\"armed forces\", \"caring relative\"})"
    - "# Applicants with some other connection need not have lived in the borough.\nNO_CONNECTION = \"no other connection\""
    - "ground in RESIDENCE_EXEMPTIONS"
    - "ground != NO_CONNECTION"
  the savings limit is for owners alone:
    - rule.py
    - "    if savings > POLICY.savings_limit:\n        reasons.append(\"savings above the limit\")\n    if tenure == \"owner\" and not home_unsuitable:\n        reasons.append(\"owns a suitable home\")"
    - "    if tenure == \"owner\":\n        if savings > POLICY.savings_limit:\n            reasons.append(\"savings above the limit\")\n        if not home_unsuitable:\n            reasons.append(\"owns a suitable home\")"
