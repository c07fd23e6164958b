source: |
  Platelet transfusion in adults: summary for ward staff

  Transfuse when the count (x10^9/L) is below the highest threshold that applies to the patient.

  | Situation | Threshold |
  |---|---|
  | Any patient | 10 |
  | Temperature 38.0 C or above | 20 |
  | Minor bleeding | 30 |
  | Major bleeding | 50 |
  | Central line planned | 20 |
  | Lumbar puncture planned | 40 |
  | Neurosurgery planned | 100 |

  Add 10 to that threshold for a patient on an anticoagulant, except for neurosurgery. If the drug history is not known, assume an anticoagulant
  is being taken. If no temperature is recorded, assume there is no fever.

  In immune thrombocytopenia do not transfuse unless bleeding is major; in that event follow the thresholds. Where no count is available,
  transfuse for major bleeding and otherwise wait for the count, unless transfusion is already ruled out.
contract: |
  inputs:
    count: {type: integer, min: 0, max: 150, may_be_unknown: true}
    temperature: {type: number, min: 35, max: 41, places: 1, may_be_unknown: true}
    bleeding: {type: choice, choices: [absent, minor, major]}
    procedure: {type: choice, choices: [nothing planned, central line, lumbar puncture, neurosurgery]}
    anticoagulant: {type: boolean, may_be_unknown: true}
    immune: {type: boolean, label: Immune thrombocytopenia}
  outputs:
    advice: {type: choice, choices: [transfuse, do not transfuse, wait for count]}
right:
  rule.py: |
    BLEEDING = {"absent": 10, "minor": 30, "major": 50}
    PROCEDURE = {"central line": 20, "lumbar puncture": 40, "neurosurgery": 100}


    def rule(count, temperature, bleeding, procedure, anticoagulant, immune):
        if immune and bleeding != "major":
            return "do not transfuse"
        if count is None:
            return "transfuse" if bleeding == "major" else "wait for count"
        threshold = max(BLEEDING[bleeding], PROCEDURE.get(procedure, 10))
        if temperature is not None and temperature >= 38:
            threshold = max(threshold, 20)
        if anticoagulant is not False and procedure != "neurosurgery":
            threshold += 10
        return "transfuse" if count < threshold else "do not transfuse"
planted:
  a count at the threshold is transfused: [rule.py, "count < threshold", "count <= threshold"]
  an unknown drug history is read as no: [rule.py, "anticoagulant is not False", "anticoagulant"]
  neurosurgery has the extra ten: [rule.py, ' and procedure != "neurosurgery"', ""]
  lumbar puncture needs fifty: [rule.py, '"lumbar puncture": 40', '"lumbar puncture": 50']
  immune patients are never transfused: [rule.py, 'immune and bleeding != "major"', "immune"]
other:
  fever replaces a higher threshold: [rule.py, "threshold = max(threshold, 20)", "threshold = 20"]
  a count of zero is taken for missing: [rule.py, "count is None", "not count"]
  a missing count is looked at first: [rule.py, "    if immune and bleeding != \"major\":\n        return \"do not transfuse\"\n", "", "    threshold = max(BLEEDING", "    if immune and bleeding != \"major\":\n        return \"do not transfuse\"\n    threshold = max(BLEEDING"]
  a procedure's threshold wins over bleeding: [rule.py, "max(BLEEDING[bleeding], PROCEDURE.get(procedure, 10))", "PROCEDURE.get(procedure, BLEEDING[bleeding])"]
  a missing temperature is taken for fever: [rule.py, "temperature is not None and", "temperature is None or"]
