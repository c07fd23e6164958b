source: |
  An engineer on standby logs each call-out during the week, in any order. A call fixed remotely is paid for the minutes
  worked, with a minimum of 30; one that takes less than 10 minutes is covered by the standby allowance and earns
  nothing. A site visit is paid for the minutes worked, with a minimum of 120. Only the first site visit of a day, by
  starting hour, has that minimum; where two start in the same hour, the one logged first has it.

  The rate is 40p a minute. It is 60p for a call that starts at night, from 22:00 until before 06:00, and 80p for any
  call on a Sunday. The higher rates do not combine.

  The engineer also earns a rest day if night calls started on three or more different days of the week, paid or not.
contract: |
  inputs:
    calls:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          day: {type: choice, choices: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]}
          hour: {type: integer, min: 0, max: 23, label: Starting hour}
          minutes: {type: integer, min: 1, max: 300}
          on_site: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
    rest_day: {type: boolean}
right:
  rule.py: |
    def rule(calls):
        pence, visited, nights = 0, set(), set()
        for call in sorted(calls, key=lambda call: call["hour"]):
            day, minutes = call["day"], call["minutes"]
            night = call["hour"] >= 22 or call["hour"] < 6
            if night:
                nights.add(day)
            if call["on_site"]:
                if day not in visited:
                    minutes = max(minutes, 120)
                visited.add(day)
            elif minutes < 10:
                continue
            else:
                minutes = max(minutes, 30)
            pence += minutes * (80 if day == "Sun" else 60 if night else 40)
        return {"pounds": pence / 100, "rest_day": len(nights) >= 3}
  rule.js: |
    const atNight = (c) => c.hour > 21 || c.hour < 6;
    exports.rule = ({ calls }) => {
      const ordered = [...calls].sort((a, b) => a.hour - b.hour);
      let pence = 0;
      for (const c of ordered) {
        const first = ordered.find((o) => o.on_site && o.day === c.day) === c;
        let paid = c.minutes;
        if (first) paid = Math.max(paid, 120);
        if (!c.on_site) paid = paid < 10 ? 0 : Math.max(paid, 30);
        const rate = c.day === "Sun" ? 80 : atNight(c) ? 60 : 40;
        pence += paid * rate;
      }
      const nights = new Set(calls.filter(atNight).map((c) => c.day)).size;
      return { pounds: pence / 100, rest_day: nights >= 3 };
    };
planted:
  a remote call of 10 minutes earns nothing: [rule.py, "minutes < 10", "minutes <= 10"]
  six in the morning is night: [rule.js, "c.hour < 6", "c.hour <= 6"]
  hours are sorted as text: [rule.py, 'call: call["hour"])', 'call: str(call["hour"]))']
  every visit has the minimum: [rule.py, "if day not in visited:", "if True:"]
  a rest day needs four nights: [rule.js, "nights >= 3", "nights >= 4"]
other:
  the log is taken to be in order: [rule.js, "[...calls].sort((a, b) => a.hour - b.hour)", "calls"]
  night calls are counted instead of days:
    [rule.js, "new Set(calls.filter(atNight).map((c) => c.day)).size", "calls.filter(atNight).length"]
  the night rate wins on a Sunday:
    [rule.py, '80 if day == "Sun" else 60 if night', '60 if night else 80 if day == "Sun"']
  an unpaid call ends the loop: [rule.py, "continue", "break"]
  only the latest day with a visit is remembered: [rule.py, "visited.add(day)", "visited = {day}"]
second: |
  from decimal import Decimal


  def rule(calls):
      pence = 0
      visited = set()
      nights = set()
      for call in sorted(calls, key=lambda each: each["hour"]):
          day, minutes = call["day"], call["minutes"]
          night = call["hour"] >= 22 or call["hour"] < 6
          if night:
              nights.add(day)
          if call["on_site"]:
              if day not in visited:
                  minutes = max(minutes, 120)
                  visited.add(day)
          else:
              minutes = 0 if minutes < 10 else max(minutes, 30)
          rate = 80 if day == "Sun" else 60 if night else 40
          pence += minutes * rate
      return {"pounds": Decimal(pence) / 100, "rest_day": len(nights) >= 3}
