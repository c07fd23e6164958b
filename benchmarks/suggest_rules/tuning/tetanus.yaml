source: |
  Tetanus prevention in the minor injuries unit

  A wound is tetanus-prone if it is a puncture or a bite, or if it is first treated more than 6 hours after the injury. It is
  high-risk, and so also tetanus-prone, if it is contaminated with soil or manure.

  Patients count as primed after three doses. Treat an uncertain history as no doses. Patients who are not primed need vaccine for
  any wound, and immunoglobulin as well if it is tetanus-prone.

  Primed patients need vaccine only for a tetanus-prone wound when the last dose was 10 or more years ago (5 or more for a
  high-risk wound), and immunoglobulin only when the wound is high-risk and the last dose was 10 or more years ago.

  Whatever their history, immunosuppressed patients get immunoglobulin for a tetanus-prone wound. After anaphylaxis to the
  vaccine do not give it; give immunoglobulin wherever vaccine would have been due.
contract: |
  inputs:
    wound: {type: choice, choices: [cut, graze, puncture, bite]}
    hours: {type: integer, min: 0, max: 24}
    soil: {type: boolean, label: Contaminated with soil or manure}
    doses: {type: integer, min: 0, max: 6, may_be_unknown: true}
    years: {type: integer, min: 0, max: 30, label: Years since the last dose if any}
    immunosuppressed: {type: boolean}
    anaphylaxis: {type: boolean}
  outputs:
    vaccine: {type: boolean}
    immunoglobulin: {type: boolean}
right:
  rule.py: |
    def rule(wound, hours, soil, doses, years, immunosuppressed, anaphylaxis):
        prone = soil or wound in ("puncture", "bite") or hours > 6
        if doses is None or doses < 3:
            vaccine, globulin = True, prone
        else:
            vaccine = prone and years >= (5 if soil else 10)
            globulin = soil and years >= 10
        if immunosuppressed and prone:
            globulin = True
        if anaphylaxis and vaccine:
            vaccine, globulin = False, True
        return {"vaccine": vaccine, "immunoglobulin": globulin}
planted:
  six hours is late: [rule.py, "hours > 6", "hours >= 6"]
  three doses do not prime: [rule.py, "doses < 3", "doses <= 3"]
  a bite is not prone: [rule.py, 'in ("puncture", "bite")', '== "puncture"']
  soil or time calls for immunoglobulin: [rule.py, "soil and years", "soil or years"]
  a high-risk booster is due at seven years: [rule.py, "5 if", "7 if"]
other:
  an uncertain history is primed: [rule.py, "doses is None or", "doses is not None and"]
  anaphylaxis always calls for immunoglobulin: [rule.py, "anaphylaxis and vaccine", "anaphylaxis"]
  the immunosuppressed are treated as unprimed: [rule.py, "    if immunosuppressed and prone:\n        globulin = True\n", "", "doses < 3", "doses < 3 or immunosuppressed"]
  soil alone does not make a wound prone: [rule.py, "soil or wound", "wound"]
  one interval serves both treatments: [rule.py, "soil and years >= 10", "soil and vaccine"]
