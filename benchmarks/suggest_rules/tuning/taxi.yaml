source: |
  BOROUGH OF HALDEN: TABLE OF FARES FOR HACKNEY CARRIAGES

  For the first 800 metres or less: £3.60. For each further 200 metres or part of it: 30p.
  Waiting: 25p for each complete minute after the first three.

  For a hiring begun at or after 23:00 and before 06:00, the above charges are increased by half. On a public holiday they are
  doubled at any hour, and the night increase does not apply.

  Extras (never increased): each passenger beyond the second, 50p; each dog, £1. No charge may be made for assistance dogs.
  Extras shall not exceed £3 for one hiring.

  The total is rounded down to a multiple of 10p.
contract: |
  inputs:
    metres: {type: integer, min: 1, max: 30000}
    waiting_seconds: {type: integer, min: 0, max: 1800}
    hour: {type: integer, min: 0, max: 23, label: Hour in which the hiring began}
    holiday: {type: boolean}
    passengers: {type: integer, min: 1, max: 8}
    dogs: {type: integer, min: 0, max: 3}
    assistance: {type: boolean, label: The dogs are assistance dogs}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.js: |
    exports.rule = (t) => {
      let pence = 360 + 30 * Math.ceil(Math.max(t.metres - 800, 0) / 200);
      pence += 25 * Math.max(Math.floor(t.waiting_seconds / 60) - 3, 0);
      const night = t.hour >= 23 || t.hour < 6;
      const factor = t.holiday ? 2 : night ? 1.5 : 1;
      const extras = 50 * Math.max(t.passengers - 2, 0) + (t.assistance ? 0 : 100 * t.dogs);
      const total = pence * factor + Math.min(extras, 300);
      return Math.floor(total / 10) / 10;
    };
planted:
  six o'clock is night: [rule.js, "t.hour < 6", "t.hour <= 6"]
  the total is rounded to the nearest: [rule.js, "Math.floor(total", "Math.round(total"]
  assistance dogs are charged: [rule.js, "(t.assistance ? 0 : 100 * t.dogs)", "100 * t.dogs"]
  extras stop at 4 pounds: [rule.js, "extras, 300", "extras, 400"]
  night starts at 22: [rule.js, ">= 23", ">= 22"]
other:
  night and holiday multiply: [rule.js, "t.holiday ? 2 : night ? 1.5 : 1", "(t.holiday ? 2 : 1) * (night ? 1.5 : 1)"]
  extras are increased: [rule.js, "pence * factor + Math.min(extras, 300)", "(pence + Math.min(extras, 300)) * factor"]
  a short trip costs less than the first charge: [rule.js, "Math.max(t.metres - 800, 0)", "(t.metres - 800)"]
  an assistance dog waives all extras: [rule.js, "50 * Math.max(t.passengers - 2, 0) + (t.assistance ? 0 : 100 * t.dogs)", "t.assistance ? 0 : 50 * Math.max(t.passengers - 2, 0) + 100 * t.dogs"]
  an exact distance starts another step: [rule.js, "Math.ceil(Math.max(t.metres - 800, 0) / 200)", "(t.metres <= 800 ? 0 : Math.floor((t.metres - 800) / 200) + 1)"]
