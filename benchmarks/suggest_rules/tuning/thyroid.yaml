source: |
  Thyroid crisis: bedside score for adults with known or suspected thyrotoxicosis

  Temperature (°C): 37.5 to 37.9, 5 points; 38.0 to 38.9, 10; 39.0 to 39.9, 20; 40.0 or more, 30.
  Pulse: 100 to 119, 5 points; 120 to 139, 15; 140 or more, 25. In a patient taking a beta blocker, add 20 beats to the
  measured pulse before scoring it.
  Atrial fibrillation: 10 points if new; none if long-standing.
  Mental state: agitated, 10 points; delirious, 20; seizure or coma, 30.
  Gut and liver: vomiting or diarrhoea, 10 points; jaundice, 20. Score only the higher.
  A trigger such as infection, surgery or childbirth: 10 points. If the history cannot be had, assume a trigger.

  A total of 45 or more is a crisis, provided that the mental state is altered or the temperature is at least 38.0;
  without either, call it impending. 25 to 44 is impending. Below 25 a crisis is unlikely, but a seizure or coma should
  always be handled as a crisis, whatever the total.
contract: |
  inputs:
    temperature: {type: number, min: 35, max: 42, places: 1}
    pulse: {type: integer, min: 40, max: 200}
    beta_blocker: {type: boolean}
    fibrillation: {type: choice, choices: [absent, new, long-standing]}
    mental_state: {type: choice, choices: [normal, agitated, delirious, seizure or coma]}
    vomiting: {type: boolean}
    diarrhoea: {type: boolean}
    jaundice: {type: boolean}
    trigger: {type: boolean, may_be_unknown: true}
  outputs:
    total: {type: integer, min: 0, max: 150}
    category: {type: choice, choices: [unlikely, impending, crisis]}
right:
  rule.py: |
    FEVER = [(40.0, 30), (39.0, 20), (38.0, 10), (37.5, 5)]
    PULSE = [(140, 25), (120, 15), (100, 5)]
    MIND = {"normal": 0, "agitated": 10, "delirious": 20, "seizure or coma": 30}


    def band(value, table):
        return next((points for start, points in table if value >= start), 0)


    def rule(temperature, pulse, beta_blocker, fibrillation, mental_state, vomiting, diarrhoea, jaundice, trigger):
        total = band(temperature, FEVER) + MIND[mental_state]
        total += band(pulse + 20 if beta_blocker else pulse, PULSE)
        total += 10 if fibrillation == "new" else 0
        total += max(20 * jaundice, 10 * (vomiting or diarrhoea))
        total += 0 if trigger is False else 10
        supported = mental_state != "normal" or temperature >= 38.0
        if mental_state == "seizure or coma" or (total >= 45 and supported):
            category = "crisis"
        elif total >= 25:
            category = "impending"
        else:
            category = "unlikely"
        return {"total": total, "category": category}
planted:
  no history means no trigger: [rule.py, "0 if trigger is False else 10", "10 if trigger else 0"]
  38.0 does not support a crisis: [rule.py, "temperature >= 38.0", "temperature > 38.0"]
  the gut needs both symptoms: [rule.py, "vomiting or diarrhoea", "vomiting and diarrhoea"]
  a coma goes by the total: [rule.py, 'mental_state == "seizure or coma" or (total >= 45 and supported)',
    "total >= 45 and supported"]
  the top pulse band starts at 150: [rule.py, "(140, 25)", "(150, 25)"]
other:
  gut and liver are added: [rule.py, "max(20 * jaundice, 10 * (vomiting or diarrhoea))",
    "20 * jaundice + 10 * (vomiting or diarrhoea)"]
  a beta blocker adds points, not beats:
    [rule.py, "band(pulse + 20 if beta_blocker else pulse, PULSE)", "band(pulse, PULSE) + (20 if beta_blocker else 0)"]
  a high total without support falls to unlikely: [rule.py, "elif total >= 25", "elif 25 <= total <= 44"]
  any fever that scores supports a crisis: [rule.py, "temperature >= 38.0", "band(temperature, FEVER) > 0"]
  vomiting and diarrhoea score separately: [rule.py, "vomiting or diarrhoea", "vomiting + diarrhoea"]
