source: |
  High Street Frontage Fund: guidance for applicants

  The fund is open to independent businesses, meaning those with no more than 3 branches, whose premises have a rateable value below £51,000. Charities may
  apply however many branches they have. Premises in use classes E1, E2 and F2 are eligible; the class may be written in either upper or lower case.

  Tenants must have at least 24 months left on their lease and their landlord's written consent. Owners need neither.

  Applications for works that have already begun will be refused, unless they are emergency repairs to a listed building.

  An application that meets these conditions is decided by officers, but goes to the grants panel if the building is listed or the sum requested is more than £5,000.
contract: |
  inputs:
    branches: {type: integer, min: 1, max: 8}
    charity: {type: boolean}
    rateable_value: {type: integer, min: 1000, max: 70000}
    use_class: {type: text, pattern: "[EFef][1-3]"}
    lease_months: {type: integer, min: 0, max: 120, may_be_none: true, meaning: None for an owner.}
    landlord_consent: {type: boolean}
    works: {type: choice, choices: [not begun, begun, emergency repairs begun]}
    listed: {type: boolean}
    requested: {type: integer, min: 250, max: 10000}
  outputs:
    route: {type: choice, choices: [officers, panel, refused]}
right:
  rule.py: |
    def rule(branches, charity, rateable_value, use_class, lease_months, landlord_consent, works, listed, requested):
        applicant = (branches <= 3 or charity) and rateable_value < 51000
        premises = use_class.upper() in ("E1", "E2", "F2")
        tenure = lease_months is None or (lease_months >= 24 and landlord_consent)
        timing = works == "not begun" or (works == "emergency repairs begun" and listed)
        if not (applicant and premises and tenure and timing):
            return "refused"
        return "panel" if listed or requested > 5000 else "officers"
planted:
  three branches are too many: [rule.py, "branches <= 3", "branches < 3"]
  the class must be in capitals: [rule.py, "use_class.upper()", "use_class"]
  a long lease or consent will do: [rule.py, "24 and landlord", "24 or landlord"]
  any emergency repair is excused: [rule.py, '(works == "emergency repairs begun" and listed)', 'works == "emergency repairs begun"']
  the panel starts above 6000: [rule.py, "> 5000", "> 6000"]
other:
  charities are excused the rateable value: [rule.py, "(branches <= 3 or charity) and rateable_value < 51000", "charity or (branches <= 3 and rateable_value < 51000)"]
  owners need consent too: [rule.py, "lease_months is None or (lease_months >= 24 and landlord_consent)", "(lease_months is None or lease_months >= 24) and landlord_consent"]
  an expired lease is taken for ownership: [rule.py, "lease_months is None", "not lease_months"]
  any begun work on a listed building is excused: [rule.py, '(works == "emergency repairs begun" and listed)', "listed"]
  the panel is chosen by rateable value: [rule.py, "requested > 5000", "rateable_value > 5000"]
