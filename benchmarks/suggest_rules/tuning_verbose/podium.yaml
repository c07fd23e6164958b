source: |
  Athlete living award: how the year's amount is set

  1. The basic award is £24,000 for a top 3 finish at the last world championship, £16,000 for 4th to 8th, and £9,000 for 9th to
  16th. An athlete who finished lower, or did not compete, gets nothing under any of these rules.
  2. For a finish in a team event the basic award is 80 per cent of those figures.
  3. We add £1,500 for each dependent child, for up to three children.
  4. We then take off £1 for every complete £4 by which the athlete's other income exceeds £30,000. For an athlete in full-time
  study that threshold is £36,000.
  5. Rule 4 never takes the award below £2,000.
  6. An athlete who is on the programme for part of the year gets one twelfth of the resulting sum for each month on it.
  7. The final amount is rounded up to a whole pound.
contract: |
  inputs:
    finish: {type: integer, min: 1, max: 40, label: Place at the last world championship, may_be_none: true}
    event: {type: choice, choices: [individual, team]}
    children: {type: integer, min: 0, max: 6}
    other_income: {type: integer, min: 0, max: 150000, unit: GBP a year}
    full_time_student: {type: boolean}
    months_on_programme: {type: integer, min: 1, max: 12, unit: months}
  outputs:
    award: {type: integer, unit: GBP}
right:
  rule.py: |
    import math
    from fractions import Fraction
    from types import MappingProxyType

    CONFIG = MappingProxyType(
        {
            # (worst qualifying place, basic award in pounds)
            "tiers": ((3, 24_000), (8, 16_000), (16, 9_000)),
            "team_percent": 80,
            "child_supplement": 1_500,
            "max_children": 3,
            "income_threshold": 30_000,
            "student_income_threshold": 36_000,
            "taper_step": 4,
            "protected_amount": 2_000,
        }
    )
    MONTHS_IN_YEAR = 12


    class AwardCalculator:
        """Works out an athlete's living award.

        Parameters
        ----------
        config : Mapping
            The year's rates and thresholds.
        """

        def __init__(self, config):
            self._config = config

        def basic(self, place, is_team):
            """Basic award for a result, or 0 if it does not qualify."""
            if place is None:
                return 0
            for worst_place, amount in self._config["tiers"]:
                if place <= worst_place:
                    if is_team:
                        return amount * self._config["team_percent"] // 100
                    return amount
            return 0

        def supplement(self, dependants):
            """Addition for dependent children."""
            counted = min(dependants, self._config["max_children"])
            return counted * self._config["child_supplement"]

        def means_test(self, amount, income, studying):
            """Reduce ``amount`` for other income."""
            key = "student_income_threshold" if studying else "income_threshold"
            excess = max(0, income - self._config[key])
            deduction = excess // self._config["taper_step"]
            return max(amount - deduction, self._config["protected_amount"])

        @staticmethod
        def pro_rata(amount, months):
            """Share of a full year's ``amount``, in whole pounds."""
            return math.ceil(Fraction(amount * months, MONTHS_IN_YEAR))


    def rule(finish, event, children, other_income, full_time_student, months_on_programme):
        """Return the award for the year, in pounds.

        Raises
        ------
        ValueError
            If the place or the number of months is impossible.
        """
        if finish is not None and finish < 1:
            raise ValueError("finish must be 1 or greater")
        if not 1 <= months_on_programme <= MONTHS_IN_YEAR:
            raise ValueError("months_on_programme must be between 1 and 12")

        calculator = AwardCalculator(CONFIG)
        basic = calculator.basic(finish, is_team=event == "team")
        if basic == 0:
            return 0

        gross = basic + calculator.supplement(children)
        net = calculator.means_test(gross, other_income, full_time_student)
        return calculator.pro_rata(net, months_on_programme)
planted:
  the amount goes to the nearest pound: [rule.py, "import math\n", "", "math.ceil(", "round("]
  the last place of each tier falls below it: [rule.py, "place <= worst_place", "place < worst_place"]
  students have the ordinary threshold:
    - rule.py
    - "        \"student_income_threshold\": 36_000,\n"
    - ""
    - "amount, income, studying)"
    - "amount, income)"
    - "        key = \"student_income_threshold\" if studying else \"income_threshold\"\n"
    - ""
    - "self._config[key]"
    - "self._config[\"income_threshold\"]"
    - "(gross, other_income, full_time_student)"
    - "(gross, other_income)"
  four children count: [rule.py, "\"max_children\": 3", "\"max_children\": 4"]
  an incomplete 4 pounds counts too:
    - rule.py
    - "excess // self._config[\"taper_step\"]"
    - "math.ceil(excess / self._config[\"taper_step\"])"
other:
  the supplement escapes the means test:
    - rule.py
    - |2
          gross = basic + calculator.supplement(children)
          net = calculator.means_test(gross, other_income, full_time_student)
    - |2
          net = calculator.means_test(basic, other_income, full_time_student)
          net += calculator.supplement(children)
  the months are applied before the means test:
    - rule.py
    - |2
          net = calculator.means_test(gross, other_income, full_time_student)
          return calculator.pro_rata(net, months_on_programme)
    - |2
          earned = calculator.pro_rata(gross, months_on_programme)
          return calculator.means_test(earned, other_income, full_time_student)
  the team share cuts the supplement too:
    - rule.py
    - "place, is_team)"
    - "place)"
    - |2
                      if is_team:
                          return amount * self._config["team_percent"] // 100
    - ""
    - "finish, is_team=event == \"team\")"
    - "finish)"
    - "    net = calculator"
    - "    if event == \"team\":\n        gross = gross * CONFIG[\"team_percent\"] // 100\n    net = calculator"
  a low finish still gets the protected amount:
    - rule.py
    - |2
          if basic == 0:
              return 0
    - |2
          if finish is None:
              return 0
  the deduction is capped instead of the award protected:
    - rule.py
    - "\"protected_amount\": 2_000"
    - "\"max_deduction\": 2_000"
    - "max(amount - deduction, self._config[\"protected_amount\"])"
    - "amount - min(deduction, self._config[\"max_deduction\"])"
