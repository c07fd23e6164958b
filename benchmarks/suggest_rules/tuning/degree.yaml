source: |
  # Classes of diploma

  - Modules that were withdrawn from are left out altogether.
  - The mark for a resit is capped at 40, unless the student has mitigation.
  - The average is weighted by credits.
  - To pass, a student needs at least 60 credits in modules with a mark of 40 or more.
  - A pass with an average of 70 or more is a distinction, and with 60 or more a merit.
  - A student with a finding of misconduct can get no more than a pass.
contract: |
  inputs:
    mitigation: {type: boolean}
    misconduct: {type: boolean}
    modules:
      type: list
      min_length: 1
      max_length: 6
      of:
        type: group
        fields:
          mark: {type: integer, min: 0, max: 100}
          credits: {type: integer, min: 10, max: 60}
          status: {type: choice, choices: [first sitting, resit, withdrawn]}
  outputs:
    award: {type: choice, choices: [fail, pass, merit, distinction]}
right:
  rule.py: |
    def rule(mitigation, misconduct, modules):
        earned = taken = points = 0
        for module in modules:
            if module["status"] == "withdrawn":
                continue
            mark = module["mark"]
            if module["status"] == "resit" and not mitigation:
                mark = min(mark, 40)
            taken += module["credits"]
            points += mark * module["credits"]
            if mark >= 40:
                earned += module["credits"]
        if earned < 60:
            return "fail"
        if misconduct or points < 60 * taken:
            return "pass"
        return "distinction" if points >= 70 * taken else "merit"
  rule.js: |
    const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
    exports.rule = ({ mitigation, misconduct, modules }) => {
      const sat = modules.filter((m) => m.status !== "withdrawn");
      const mark = (m) => (m.status === "resit" && !mitigation ? Math.min(m.mark, 40) : m.mark);
      if (sum(sat.filter((m) => m.mark >= 40), (m) => m.credits) < 60) return "fail";
      const average = sum(sat, (m) => mark(m) * m.credits) / sum(sat, (m) => m.credits);
      if (average >= 70 && !misconduct) return "distinction";
      return average >= 60 && !misconduct ? "merit" : "pass";
    };
planted:
  a mark of 40 earns nothing: [rule.js, "m.mark >= 40", "m.mark > 40"]
  60 credits fail: [rule.py, "earned < 60", "earned <= 60"]
  an average of 70 is a merit: [rule.py, ">= 70", "> 70"]
  resits are capped at 50: [rule.js, "m.mark, 40", "m.mark, 50"]
  misconduct allows a merit: [rule.js, "60 && !misconduct", "60"]
other:
  the average is not weighted: [rule.js, "sum(sat, (m) => mark(m) * m.credits) / sum(sat, (m) => m.credits)", "sum(sat, mark) / sat.length"]
  withdrawn credits lower the average: [rule.js, "/ sum(sat,", "/ sum(modules,"]
  misconduct always passes: [rule.py, "if earned < 60:", "if earned < 60 and not misconduct:"]
  failed modules leave the average: [rule.py, "        taken +=", "        if mark < 40:\n            continue\n        taken +="]
  a resit always gets 40: [rule.py, "min(mark, 40)", "40"]
