source: |
  Companies Ordinance, section 61: exemption from audit.

  (1) A company is small in a year if it meets at least two of these conditions: (a) its turnover is not more than
  £8,400,000; (b) its balance sheet total is not more than £4,200,000; (c) it has on average not more than 50 employees.
  (2) Where the financial year is not twelve months long, the figure for turnover, and no other, is adjusted in
  proportion to the number of months.
  (3) A private company is exempt from audit if it is small in the year. A dormant company, private or public, is exempt
  whatever its size.
  (4) Subsection (3) does not apply to a bank or an insurer, nor where members who hold 10% or more of the shares have
  demanded an audit.
contract: |
  inputs:
    kind: {type: choice, choices: [private, public, bank, insurer]}
    dormant: {type: boolean}
    months: {type: integer, min: 6, max: 18, label: Length of the financial year}
    turnover: {type: integer, min: 0, max: 30000000, unit: pounds}
    balance_sheet: {type: integer, min: 0, max: 20000000, unit: pounds}
    employees: {type: integer, min: 0, max: 250}
    demanding_percent: {type: number, min: 0, max: 100, places: 1, label: Shares held by members demanding an audit}
  outputs:
    exempt: {type: boolean}
right:
  rule.py: |
    def is_small(months, turnover, balance_sheet, employees):
        conditions = [
            turnover <= 8_400_000 * months / 12,
            balance_sheet <= 4_200_000,
            employees <= 50,
        ]
        return sum(conditions) >= 2


    def rule(kind, dormant, months, turnover, balance_sheet, employees, demanding_percent):
        if kind in ("bank", "insurer"):
            return False
        if demanding_percent >= 10:
            return False
        if dormant:
            return True
        return kind == "private" and is_small(months, turnover, balance_sheet, employees)
planted:
  fifty employees are too many: [rule.py, "employees <= 50", "employees < 50"]
  exactly a tenth cannot demand an audit: [rule.py, "percent >= 10", "percent > 10"]
  a small public company is exempt: [rule.py, 'kind == "private" and ', ""]
  the balance sheet limit is 4.5 million: [rule.py, "4_200_000", "4_500_000"]
  insurers are not barred: [rule.py, 'kind in ("bank", "insurer")', 'kind == "bank"']
other:
  the balance sheet limit is adjusted too: [rule.py, "<= 4_200_000", "<= 4_200_000 * months / 12"]
  the proportion is upside down: [rule.py, "* months / 12", "* 12 / months"]
  only a short year is adjusted: [rule.py, "* months / 12", "* min(months, 12) / 12"]
  dormancy is looked at before the members' demand:
    - rule.py
    - "    if dormant:\n        return True\n"
    - ""
    - "    if demanding_percent"
    - "    if dormant:\n        return True\n    if demanding_percent"
  turnover must be one of the two conditions: [rule.py, "sum(conditions) >= 2", "conditions[0] and any(conditions[1:])"]
