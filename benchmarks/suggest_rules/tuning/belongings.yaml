source: |
  Personal Property (Relief on Transfer of Residence) Order

  1. An article imported by a person who is moving home to this country is relieved of duty if (a) the person has lived
  abroad for at least 12 months, and (b) has owned the article for at least 6 months.
  2. Paragraph 1(b) does not apply to a wedding gift worth no more than £900.
  3. Paragraph 1(a) does not apply to a member of the armed forces returning from a posting.
  4. No relief is given on alcohol or tobacco, whoever imports it.
  5. An article that would be relieved, but arrives more than 365 days after its owner, is referred to an officer.
  6. A vehicle that would be relieved is also referred, unless tax is known to have been paid on it abroad.
contract: |
  inputs:
    article: {type: choice, choices: [furniture, clothing, jewellery, vehicle, alcohol, tobacco]}
    value: {type: integer, min: 1, max: 40000, unit: pounds}
    months_abroad: {type: integer, min: 0, max: 240}
    months_owned: {type: integer, min: 0, max: 120}
    wedding_gift: {type: boolean}
    forces: {type: boolean, label: Returning from an armed forces posting}
    days_after_owner: {type: integer, min: -400, max: 730, meaning: Negative if the article arrives first}
    taxed_abroad: {type: boolean, may_be_unknown: true}
  outputs:
    decision: {type: choice, choices: [relieved, referred, dutiable]}
right:
  rule.py: |
    EXCISE_GOODS = {"alcohol", "tobacco"}


    def rule(article, value, months_abroad, months_owned, wedding_gift, forces, days_after_owner, taxed_abroad):
        if article in EXCISE_GOODS:
            return "dutiable"
        resident = months_abroad >= 12 or forces
        owned = months_owned >= 6 or (wedding_gift and value <= 900)
        if not (resident and owned):
            return "dutiable"
        if days_after_owner > 365:
            return "referred"
        if article == "vehicle" and not taxed_abroad:
            return "referred"
        return "relieved"
planted:
  twelve months abroad are too few: [rule.py, "months_abroad >= 12", "months_abroad > 12"]
  a wedding gift may be of any value: [rule.py, "(wedding_gift and value <= 900)", "wedding_gift"]
  the gift limit is 1000: [rule.py, "<= 900", "<= 1000"]
  the forces have no exception: [rule.py, " or forces", ""]
  either residence or ownership will do: [rule.py, "resident and owned", "resident or owned"]
other:
  the forces are excused ownership too: [rule.py, "months_owned >= 6 or", "months_owned >= 6 or forces or"]
  an early arrival is referred as well: [rule.py, "if days_after_owner >", "if abs(days_after_owner) >"]
  a late article is referred before it is tested:
    - rule.py
    - "    if days_after_owner > 365:\n        return \"referred\"\n"
    - ""
    - "    resident ="
    - "    if days_after_owner > 365:\n        return \"referred\"\n    resident ="
  a wedding gift is judged by its value alone:
    - rule.py
    - "months_owned >= 6 or (wedding_gift and value <= 900)"
    - "value <= 900 if wedding_gift else months_owned >= 6"
  only ownership while abroad counts: [rule.py, "months_owned >= 6", "min(months_owned, months_abroad) >= 6"]
