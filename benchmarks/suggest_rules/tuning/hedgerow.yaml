source: |
  Do I need consent to remove a hedge?

  Hedges bounding a private garden never need consent. Nor does making a gap of up to 6 metres for access.

  Any other hedge is covered by the scheme if it is at least 20 metres long, or is shorter but joins another hedge at both ends. Hedges that are
  not covered need no consent.

  A covered hedge needs consent if it shelters a protected species, whatever its age. It also needs consent if it is at least 30 years old and contains
  at least 6 woody species; 5 are enough beside a public footpath.

  Sometimes the age of a hedge, or whether it shelters a protected species, has not been established. If the answer turns on a missing fact, we
  will ask for a survey. If the known facts already settle the matter either way, we will not.
contract: |
  inputs:
    garden: {type: boolean}
    length: {type: integer, min: 1, max: 120, unit: metres}
    access_gap: {type: integer, min: 1, max: 20, may_be_none: true, unit: metres, meaning: None when the work is not a gap for access.}
    ends_joined: {type: integer, min: 0, max: 2}
    age: {type: integer, min: 1, max: 150, may_be_unknown: true, unit: years}
    woody_species: {type: integer, min: 1, max: 10}
    footpath: {type: boolean}
    protected_species: {type: boolean, may_be_unknown: true}
  accepts: access_gap is none or access_gap <= length
  outputs:
    outcome: {type: choice, choices: [consent needed, no consent needed, survey]}
right:
  rule.py: |
    def rule(garden, length, access_gap, ends_joined, age, woody_species, footpath, protected_species):
        if garden or (access_gap is not None and access_gap <= 6):
            return "no consent needed"
        if length < 20 and ends_joined < 2:
            return "no consent needed"
        rich = woody_species >= (5 if footpath else 6)
        old = age is not None and age >= 30
        if protected_species or (rich and old):
            return "consent needed"
        if protected_species is None or (rich and age is None):
            return "survey"
        return "no consent needed"
planted:
  thirty years is too young: [rule.py, "age >= 30", "age > 30"]
  unknown protected species is read as no: [rule.py, "protected_species is None or (rich and age is None)", "rich and age is None"]
  a covered hedge must be long and joined: [rule.py, "20 and ends", "20 or ends"]
  a footpath makes no difference: [rule.py, "(5 if footpath else 6)", "6"]
  a gap may be eight metres: [rule.py, "gap <= 6", "gap <= 8"]
other:
  an unknown age always means a survey: [rule.py, "(rich and age is None)", "age is None"]
  one joined end is enough: [rule.py, "ends_joined < 2", "not ends_joined"]
  protected species need an old hedge too: [rule.py, "protected_species or (rich and old)", "(protected_species or rich) and old"]
  a survey is asked for before known facts are weighed: [rule.py, "    if protected_species is None or (rich and age is None):\n        return \"survey\"\n", "", "    old = age", "    if protected_species is None or (rich and age is None):\n        return \"survey\"\n    old = age"]
  protected species bring a short hedge into the scheme: [rule.py, "ends_joined < 2:", "ends_joined < 2 and not protected_species:"]
