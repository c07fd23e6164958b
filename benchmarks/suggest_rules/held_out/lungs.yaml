source: |
  The programme offers a lung scan to people aged 55 to 77 who have smoked at least 30 pack-years and either still smoke
  or stopped no more than 15 years ago. A pack-year is 20 cigarettes a day for a year; fractions count.

  For someone who has worked with asbestos, or whose parent or sibling had lung cancer, the lower age is 50 and 20
  pack-years are enough. The limit on the time since stopping does not apply to those who have worked with asbestos.
  Where the family history is not known and would decide the matter, a nurse takes a history first.

  Someone who would be offered a scan, but who had a chest CT less than 12 months ago, is deferred instead. Anyone who
  is coughing blood is referred to the clinic, whatever their age or history.
contract: |
  inputs:
    age: {type: integer, min: 40, max: 90}
    cigarettes: {type: integer, min: 0, max: 60, label: Cigarettes a day}
    years_smoked: {type: integer, min: 0, max: 65}
    years_stopped: {type: integer, min: 0, max: 45, may_be_none: true, meaning: None for someone who has not stopped}
    asbestos: {type: boolean}
    family_history: {type: boolean, may_be_unknown: true}
    months_since_ct: {type: integer, min: 0, max: 60, may_be_none: true, meaning: None if there has been no chest CT}
    coughing_blood: {type: boolean}
  accepts: years_smoked + (0 if years_stopped is none else years_stopped) <= age - 10
  outputs:
    outcome: {type: choice, choices: [offer, defer, take history, refer, not eligible]}
right:
  rule.py: |
    def rule(age, cigarettes, years_smoked, years_stopped, asbestos, family_history, months_since_ct, coughing_blood):
        if coughing_blood:
            return "refer"
        pack_years = cigarettes * years_smoked / 20
        recent = years_stopped is None or years_stopped <= 15 or asbestos
        standard = 55 <= age <= 77 and pack_years >= 30 and recent
        widened = 50 <= age <= 77 and pack_years >= 20 and recent
        if standard or (widened and (asbestos or family_history)):
            return "defer" if months_since_ct is not None and months_since_ct < 12 else "offer"
        if widened and family_history is None:
            return "take history"
        return "not eligible"
  rule.js: |
    exports.rule = (p) => {
      if (p.coughing_blood) return "refer";
      const packYears = (p.cigarettes * p.years_smoked) / 20;
      const qualifies = (family) => {
        const raised = p.asbestos || family;
        if (p.age < (raised ? 50 : 55) || p.age > 77) return false;
        if (packYears < (raised ? 20 : 30)) return false;
        return p.asbestos || p.years_stopped === null || p.years_stopped <= 15;
      };
      const scanned = p.months_since_ct !== null && p.months_since_ct < 12;
      if (qualifies(p.family_history === true)) return scanned ? "defer" : "offer";
      return p.family_history === null && qualifies(true) ? "take history" : "not eligible";
    };
planted:
  77 is too old: [rule.js, "p.age > 77", "p.age >= 77"]
  an unknown family history is read as none:
    [rule.py, "    if widened and family_history is None:\n        return \"take history\"\n", ""]
  asbestos does not lift the limit on stopping: [rule.py, "<= 15 or asbestos", "<= 15"]
  pack-years are rounded: [rule.py, "cigarettes * years_smoked / 20", "round(cigarettes * years_smoked / 20)"]
  the limit on stopping is 10 years: [rule.js, "<= 15", "<= 10"]
other:
  a CT this month is taken for no CT: [rule.py, "months_since_ct is not None and", "months_since_ct and"]
  a family history lifts the limit on stopping too: [rule.js, "return p.asbestos ||", "return raised ||"]
  a recent CT defers people who do not qualify:
    [rule.js, "  if (qualifies(p.family", "  if (scanned) return \"defer\";\n  if (qualifies(p.family"]
  a history is taken even where it cannot matter:
    - rule.py
    - "    if standard or"
    - "    if widened and family_history is None:\n        return \"take history\"\n    if standard or"
  the years since stopping are taken off the years smoked:
    [rule.js, "* p.years_smoked)", "* (p.years_smoked - (p.years_stopped ?? 0)))"]
second: |
  def rule(age, cigarettes, years_smoked, years_stopped, asbestos, family_history, months_since_ct, coughing_blood):
      if coughing_blood:
          return "refer"

      def outcome(family):
          lower_age, pack_years = (50, 20) if asbestos or family else (55, 30)
          recent = asbestos or years_stopped is None or years_stopped <= 15
          if not (lower_age <= age <= 77 and cigarettes * years_smoked >= 20 * pack_years and recent):
              return "not eligible"
          return "defer" if months_since_ct is not None and months_since_ct < 12 else "offer"

      if family_history is None and outcome(True) != outcome(False):
          return "take history"
      return outcome(bool(family_history))
