source: |
  A driver's week is listed shift by shift. No shift may hold more than 9 hours of driving, except that two shifts in the week may
  run to 10 hours. A shift with more than 4.5 hours of driving needs a break of at least 45 minutes. The week's driving may not
  exceed 56 hours, or 48 for a trainee. Shifts worked in a declared emergency are left out altogether.
contract: |
  inputs:
    trainee: {type: boolean}
    shifts:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          hours: {type: number, min: 0, max: 15, places: 1, meaning: Hours of driving.}
          break_minutes: {type: integer, min: 0, max: 180}
          emergency: {type: boolean}
  outputs:
    lawful: {type: boolean}
right:
  rule.py: |
    def rule(trainee, shifts):
        counted = [s for s in shifts if not s["emergency"]]
        if any(s["hours"] > 10 for s in counted):
            return False
        if sum(s["hours"] > 9 for s in counted) > 2:
            return False
        if any(s["hours"] > 4.5 and s["break_minutes"] < 45 for s in counted):
            return False
        return round(sum(s["hours"] for s in counted), 1) <= (48 if trainee else 56)
  rule.js: |
    exports.rule = ({trainee, shifts}) => {
      let tenths = 0, long = 0;
      for (const s of shifts) {
        if (s.emergency) continue;
        if (s.hours > 10) return false;
        if (s.hours > 9) long += 1;
        if (s.hours > 4.5 && s.break_minutes < 45) return false;
        tenths += Math.round(s.hours * 10);
      }
      return long <= 2 && tenths / 10 <= (trainee ? 48 : 56);
    };
planted:
  ten hours is too long: [rule.js, "> 10)", ">= 10)"]
  45 minutes is too short: [rule.py, "< 45", "<= 45"]
  a break is needed after 4 hours: [rule.js, "> 4.5", "> 4"]
  only one long shift: [rule.py, "> 2:", ">= 2:"]
  emergencies count: [rule.js, "if (s.emergency) continue;", ""]
other:
  any number of long shifts: [rule.js, "long <= 2 && ", ""]
  trainees are like the rest: [rule.py, "(48 if trainee else 56)", "56"]
  an emergency excuses the week: [rule.js, "s.emergency) continue", "s.emergency) return true"]
  only the first shift's break is checked: [rule.py, "< 45 for s in counted", "< 45 for s in counted[:1]"]
  breaks are added up over the week: [rule.py, 's["break_minutes"] < 45', 'sum(t["break_minutes"] for t in counted) < 45']
