"""Sound tables of cases, as text and as sheets, with their contracts."""

from datetime import date

from tests.support.workbooks import Page

CONTRACT = """
inputs:
  code: {type: text}
  dose: {type: number, label: Daily dose, unit: mg}
  seen: {type: date}
  smoker: {type: boolean, may_be_unknown: true}
outputs:
  action: {type: choice, choices: [stop, go on]}
"""
HEADER = "code,dose,seen,smoker,action\n"
CLEAN = HEADER + "00123,1234.5,2026-03-04,true,stop\nNone,2,2026-12-25,,go on\n"
HEADINGS = ["code", "dose", "seen", "smoker", "action"]
ROWS = [["00123", 1234.5, date(2026, 3, 4), True, "stop"], ["None", 2, date(2026, 12, 25), None, "go on"]]
LAYOUTS = {
    "plain": [Page([HEADINGS, *ROWS])],
    "at B3": [Page([[], [], *([None, *row] for row in [HEADINGS, *ROWS])])],
    "title and footer": [
        Page([["Dose"], [], HEADINGS, *ROWS, ["Total", 1236.5], ["From the ward"]], merged=[(0, 0, 0, 4), (6, 6, 0, 4)])
    ],
    "units below": [Page([HEADINGS, [None, "(mg)", "(first visit)"], *ROWS])],
    "groups above": [
        Page(
            [["code", "Daily", "Visit", None, "action"], [None, "dose", "seen", "smoker"], *ROWS],
            merged=[(0, 1, 0, 0), (0, 0, 2, 3), (0, 1, 4, 4)],
        )
    ],
    "other sheets": [
        Page([["Read me"]], "About"),
        Page([HEADINGS, ["old", 1, date(2020, 1, 1), True, "stop"]], "Old", hidden=True),
        Page([HEADINGS, *ROWS], "Cases"),
    ],
}

HOUSEHOLD = """
inputs:
  members: {type: list, of: {type: group, fields: {age: {type: integer}, born: {type: date, may_be_unknown: true}}}}
  home: {type: group, fields: {rent: {type: number}}}
  visits: {type: list, of: {type: integer}, may_be_unknown: true}
outputs: {paid: {type: number}}
"""
CASES = Page([["id", "visits", "paid"], [1, None, 10], [2, "empty", 0], [3, None, 0]], "Cases")
MEMBERS = [["id", "age", "born"], [1, 40, date(1986, 1, 2)], [3, 70], [1, 9]]
OTHERS = [Page([["id", "rent"], [1, 5.5], [2, 0], [3, 0]], "Home"), Page([["case", "value"], [1, 7], [1, 8]], "visits")]
