source: |
  Can I see the original? A leaflet for visitors to the Manuscripts Room

  You need to be 16 or over and to hold a reader's ticket. Look at the letters before the space in the shelfmark
  (capitals or not, it makes no difference).

  MS and ADD items are open to every reader. For RES items, bring a letter of introduction, unless you are university
  staff. DEP items belong to someone else: everyone, staff included, needs the depositor's consent. Papers about
  private individuals stay closed until they are more than 75 years old, although the depositor's consent opens
  those in DEP early.

  If you may see an item but it is fragile, we will give you the digital copy instead. Where there is no digital copy,
  you can see the fragile original under supervision. Readers under 18 are always supervised with an original.
contract: |
  inputs:
    age: {type: integer, min: 10, max: 95}
    ticket: {type: choice, choices: [no ticket, visitor, student, staff]}
    shelfmark: {type: text, pattern: "(MS|ms|ADD|Add|RES|Res|res|DEP|Dep|dep) [1-9][0-9]{0,3}"}
    letter: {type: boolean, label: Has a letter of introduction}
    consent: {type: boolean, label: Has the depositor's consent}
    personal: {type: boolean, label: Papers about private individuals}
    item_age: {type: integer, min: 0, max: 600, unit: years}
    fragile: {type: boolean}
    digitised: {type: boolean}
  outputs:
    access: {type: choice, choices: [no access, digital copy, supervised, original]}
right:
  rule.py: |
    def may_see(series, ticket, letter, consent, personal, item_age):
        if series == "DEP":
            return consent
        if personal and item_age <= 75:
            return False
        if series == "RES":
            return letter or ticket == "staff"
        return True


    def rule(age, ticket, shelfmark, letter, consent, personal, item_age, fragile, digitised):
        if age < 16 or ticket == "no ticket":
            return "no access"
        series = shelfmark.split()[0].upper()
        if not may_see(series, ticket, letter, consent, personal, item_age):
            return "no access"
        if fragile and digitised:
            return "digital copy"
        if fragile or age < 18:
            return "supervised"
        return "original"
planted:
  the shelfmark must be in capitals: [rule.py, ".upper()", ""]
  papers open at exactly 75 years: [rule.py, "<= 75", "< 75"]
  staff need a letter too: [rule.py, ' or ticket == "staff"', ""]
  only young readers of fragile items are supervised: [rule.py, "fragile or age", "fragile and age"]
  readers must be 17: [rule.py, "age < 16", "age < 17"]
other:
  consent opens personal papers in any series:
    [rule.py, "item_age <= 75:", "item_age <= 75 and not consent:"]
  staff may see everything:
    - rule.py
    - '    if series == "DEP":'
    - "    if ticket == \"staff\":\n        return True\n    if series == \"DEP\":"
    - 'letter or ticket == "staff"'
    - letter
  the closure is tested before the deposit:
    - rule.py
    - "    if series == \"DEP\":\n        return consent\n"
    - ""
    - '    if series == "RES":'
    - "    if series == \"DEP\":\n        return consent\n    if series == \"RES\":"
  a reader who may not see an item is given its digital copy:
    - rule.py
    - "item_age):\n        return \"no access\""
    - "item_age):\n        return \"digital copy\" if digitised else \"no access\""
  letter and consent are passed in the wrong order:
    [rule.py, "not may_see(series, ticket, letter, consent,", "not may_see(series, ticket, consent, letter,"]
