source: |
  Bringing a dog or cat into the Islands: when can it be released?

  A rabies vaccination is valid only if the animal was at least 84 days old and had been microchipped on or before the day it was
  given. An animal with no valid vaccination is held for 120 days from arrival.

  With a valid vaccination, an animal from a listed country may be released 21 days after it, or at once if it was a booster. From an
  unlisted country, booster or not, release is 90 days after the blood sample, which must have been taken at least 30 days after
  vaccination; without such a sample the 120 days apply. No animal is released before it arrives, or held longer than 120 days.

  A dog that has had no tapeworm treatment stays at least 2 days from arrival.
contract: |
  inputs:
    species: {type: choice, choices: [dog, cat]}
    born: {type: date, min: 2024-06-01, max: 2025-03-31}
    chipped: {type: date, min: 2024-09-01, max: 2025-06-30}
    vaccinated: {type: date, min: 2025-04-01, max: 2025-08-31}
    booster: {type: boolean}
    listed: {type: boolean, label: From a listed country}
    sampled: {type: date, min: 2025-04-01, max: 2025-12-31, may_be_none: true}
    arrives: {type: date, min: 2025-06-01, max: 2025-11-30}
    tapeworm_treated: {type: boolean}
  accepts: chipped >= born and arrives >= vaccinated
  outputs:
    release: {type: date}
right:
  rule.py: |
    from datetime import timedelta


    def rule(species, born, chipped, vaccinated, booster, listed, sampled, arrives, tapeworm_treated):
        latest = arrives + timedelta(days=120)
        if (vaccinated - born).days < 84 or chipped > vaccinated:
            return latest
        if listed:
            ready = vaccinated + timedelta(days=0 if booster else 21)
        elif sampled is not None and (sampled - vaccinated).days >= 30:
            ready = sampled + timedelta(days=90)
        else:
            return latest
        stay = 2 if species == "dog" and not tapeworm_treated else 0
        return min(max(ready, arrives + timedelta(days=stay)), latest)
planted:
  a chip on the same day is late: [rule.py, "chipped > vaccinated", "chipped >= vaccinated"]
  a sample on day 30 is early: [rule.py, ">= 30", "> 30"]
  cats need tapeworm treatment: [rule.py, 'species == "dog" and ', ""]
  the lowest age is 91 days: [rule.py, "< 84", "< 91"]
  a booster waits too: [rule.py, "0 if booster else 21", "21"]
other:
  the hold can pass 120 days: [rule.py, "min(max(ready, arrives + timedelta(days=stay)), latest)", "max(ready, arrives + timedelta(days=stay))"]
  age is taken on arrival: [rule.py, "(vaccinated - born)", "(arrives - born)"]
  a booster needs no sample: [rule.py, "if listed:", "if listed or booster:"]
  the tapeworm days follow the wait: [rule.py, "max(ready, arrives + timedelta(days=stay))", "max(ready, arrives) + timedelta(days=stay)"]
  the 90 days run from vaccination: [rule.py, "sampled + timedelta", "vaccinated + timedelta"]
