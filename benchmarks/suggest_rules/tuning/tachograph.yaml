source: |
  Depot instruction 5: checking a driver's day

  Read the log in order. A driver may drive for 270 minutes in total before a break is due. A rest of at least 45 minutes is a
  break and restarts the count. So is a rest of at least 30 minutes, if an earlier rest of at least 15 has been taken since the count last
  started. Judge each entry by itself. Other work is neither driving nor rest. Driving beyond the 270 is a break offence.

  Driving for the whole day may not exceed 540 minutes, or 600 if the driver has used fewer than two extensions this week. More is a
  daily offence. Record "both" if both offences were committed.

  Vehicles of 3,500 kg or less are outside this instruction. Emergency call-outs are excused the daily limit, but not breaks.
contract: |
  inputs:
    log:
      type: list
      max_length: 9
      of:
        type: group
        fields:
          activity: {type: choice, choices: [driving, rest, other work]}
          minutes: {type: integer, min: 5, max: 280}
    extensions: {type: integer, min: 0, max: 3, label: Extensions already used this week}
    weight: {type: integer, min: 2000, max: 18000, unit: kg}
    emergency: {type: boolean}
  outputs:
    offence: {type: choice, choices: [clear, break, daily, both]}
right:
  rule.js: |
    exports.rule = (d) => {
      if (d.weight <= 3500) return "clear";
      let stint = 0, total = 0, split = false, missed = false;
      for (const { activity, minutes } of d.log) {
        if (activity === "driving") {
          stint += minutes;
          total += minutes;
          if (stint > 270) missed = true;
        } else if (activity === "rest") {
          if (minutes >= 45 || (split && minutes >= 30)) {
            stint = 0;
            split = false;
          } else if (minutes >= 15) split = true;
        }
      }
      const over = !d.emergency && total > (d.extensions < 2 ? 600 : 540);
      if (missed) return over ? "both" : "break";
      return over ? "daily" : "clear";
    };
planted:
  270 minutes is an offence: [rule.js, "> 270", ">= 270"]
  a third extension is allowed: [rule.js, "< 2 ?", "<= 2 ?"]
  emergencies have the daily limit: [rule.js, "!d.emergency && ", ""]
  the exemption runs to 7500 kg: [rule.js, "3500", "7500"]
  a full break is an hour: [rule.js, ">= 45", ">= 60"]
other:
  other work counts as rest: [rule.js, 'else if (activity === "rest") {', "else {"]
  only the last stint is judged: [rule.js, "      if (stint > 270) missed = true;\n", "", ", missed = false", "", "if (missed)", "if (stint > 270)"]
  emergencies are excused everything: [rule.js, "!d.emergency && ", "", "<= 3500", "<= 3500 || d.emergency"]
  a short rest is remembered after a break: [rule.js, "        split = false;\n", ""]
  the day's total includes other work: [rule.js, "      total += minutes;\n", "", '    if (activity === "driving")', "    if (activity !== \"rest\") total += minutes;\n    if (activity === \"driving\")"]
