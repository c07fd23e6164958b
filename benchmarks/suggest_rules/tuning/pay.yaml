source: |
  # Weekly pay

  Hours up to 38 are paid at the hourly rate. Hours from 38 to 48 are paid at one and a half times the rate, and hours
  beyond 48 at double. Managers get no overtime: they are paid for 38 hours at most. Each night shift adds 22, for up to
  4 shifts. The rate is never less than the minimum wage, which is 11.40, or 8.60 for those under 21.
contract: |
  inputs:
    hours: {type: number, min: 0, max: 80, places: 2}
    hourly_rate: {type: number, min: 5, max: 90, places: 2}
    night_shifts: {type: integer, min: 0, max: 7}
    role: {type: choice, choices: [staff, supervisor, manager]}
    age: {type: integer, min: 16, max: 75}
  outputs:
    pay: {type: number, places: 2, tolerance: 0.01}
right:
  rule.py: |
    BANDS = [(0, 38, 1), (38, 48, 1.5), (48, float("inf"), 2)]

    def rule(hours, hourly_rate, night_shifts, role, age):
        rate = max(hourly_rate, 8.60 if age < 21 else 11.40)
        if role == "manager":
            hours = min(hours, 38)
        pay = sum(rate * factor * max(0, min(hours, end) - start) for start, end, factor in BANDS)
        return round(pay + 22 * min(night_shifts, 4), 2)
  rule.js: |
    function rule({ hours, hourly_rate, night_shifts, role, age }) {
      const rate = Math.max(hourly_rate, age >= 21 ? 11.4 : 8.6);
      let pay = Math.min(hours, 38) * rate;
      if (role !== "manager" && hours > 38) {
        pay += (Math.min(hours, 48) - 38) * rate * 1.5;
        if (hours > 48) pay += (hours - 48) * rate * 2;
      }
      return Math.round((pay + Math.min(night_shifts, 4) * 22) * 100) / 100;
    }
    module.exports = { rule };
planted:
  21 gets the lower wage: [rule.js, ">= 21", "> 21"]
  five nights count: [rule.py, "shifts, 4", "shifts, 5"]
  the lower wage is 8.40: [rule.py, "8.60", "8.40"]
  rounded to whole units: [rule.py, "4), 2)", "4))"]
other:
  no minimum wage: [rule.js, "Math.max(hourly_rate, age >= 21 ? 11.4 : 8.6)", "hourly_rate"]
  no double time: [rule.py, '(38, 48, 1.5), (48, float("inf"), 2)', '(38, float("inf"), 1.5)']
  double time ignores the minimum wage: [rule.js, "48) * rate * 2", "48) * hourly_rate * 2"]
  supervisors get no overtime: [rule.py, 'role == "manager"', 'role != "staff"']
