format: 1
slug: screening
title: Fictional lung check
origin: {kind: model}

sources:
  programme: programme.md

inputs:
  age: {type: integer, min: 18, max: 110, unit: years}
  pack_years:
    type: integer
    min: 0
    max: 150
    label: Pack-years smoked
    meaning: Packs a day, times the years of smoking.
  years_since_stopping:
    type: integer
    min: 0
    max: 80
    unit: years
    label: Time since stopping smoking
    meaning: It does not apply to a person who still smokes, or never did.
    may_be_none: true
  family_history: {type: boolean, label: Parent or sibling with lung cancer}
  months_since_scan:
    type: integer
    min: 0
    max: 600
    unit: months
    label: Time since the last chest scan
    meaning: It does not apply to a person who has never had one.
    may_be_none: true
  too_unwell: {type: boolean, label: Too unwell for treatment, may_be_unknown: true}

outputs:
  decision: {type: choice, choices: [invite, do not invite], may_be_unknown: true}

accepts: years_since_stopping is none or years_since_stopping < age

records:
  - id: heavy-smoker
    kind: case
    given:
      {age: 60, pack_years: 40, years_since_stopping: none, family_history: false, months_since_scan: none, too_unwell: false}
    expect: {decision: invite}
    because: The age and the smoking history both qualify, and nothing stands in the way.
    cites: [{source: programme, quote: if they have smoked at least 25 pack-years}]

  - id: too-young
    kind: case
    given:
      {age: 45, pack_years: 30, years_since_stopping: none, family_history: false, months_since_scan: none, too_unwell: false}
    expect: {decision: do not invite}
    because: Invitations start at 52.
    cites: [{source: programme, quote: from age 52}]

  - id: lighter-smoker-with-family-history
    kind: case
    given:
      {age: 65, pack_years: 20, years_since_stopping: 5, family_history: true, months_since_scan: none, too_unwell: false}
    expect: {decision: invite}
    because: With a family history, 20 pack-years are enough.
    cites: [{source: programme, quote: 15 pack-years are enough}]

  - id: scanned-recently
    kind: case
    given:
      {age: 70, pack_years: 40, years_since_stopping: 5, family_history: false, months_since_scan: 6, too_unwell: false}
    expect: {decision: do not invite}
    because: The last scan was only 6 months ago.
    cites: [{source: programme, quote: less than 18 months ago is not invited yet}]

  - id: too-unwell
    kind: assertion
    when: too_unwell
    then: decision == "do not invite"
    because: Being too unwell for treatment outranks everything else.
    cites: [{source: programme, quote: A person who is too unwell for treatment is never invited.}]

  - id: family-history-never-hurts
    kind: relation
    when: not family_history and not too_unwell
    set: {family_history: true}
    then: before.decision != "invite" or after.decision == "invite"
    because: A family history only lowers the number of pack-years that is needed.
    cites: [{source: programme, quote: Where a parent or sibling has had lung cancer}]

  - id: fitness-not-assessed
    kind: question
    asks: Is a person invited when nobody has assessed whether they are well enough for treatment?
    covers: too_unwell is unknown
    cites: [{source: programme, quote: too unwell for treatment}]
