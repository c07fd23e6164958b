source: |
  # School meal support

  ## Who counts

  Everyone who lives in the home counts toward its size, except lodgers. The monthly incomes of those who count are
  added up, leaving out the income of anyone under 18, and of students under 22.

  ## The test

  The household qualifies if it has a child aged 4 to 17 and its income is no more than the limit. The limit is $1,400
  for one person, and $500 more for each further person. A household that gets housing aid needs no income test.
contract: |
  inputs:
    housing_aid: {type: boolean}
    people:
      type: list
      min_length: 1
      max_length: 8
      of:
        type: group
        fields:
          age: {type: integer, min: 0, max: 100}
          income: {type: integer, min: 0, max: 10000, unit: $}
          student: {type: boolean}
          lodger: {type: boolean}
  outputs:
    qualifies: {type: boolean}
right:
  rule.py: |
    def counted_income(person):
        if person["age"] < 18 or (person["student"] and person["age"] < 22):
            return 0
        return person["income"]

    def rule(housing_aid, people):
        members = [p for p in people if not p["lodger"]]
        if not any(4 <= p["age"] <= 17 for p in members):
            return False
        limit = 1400 + 500 * (len(members) - 1)
        return housing_aid or sum(map(counted_income, members)) <= limit
  rule.js: |
    function rule({ housing_aid, people }) {
      const members = people.filter((p) => !p.lodger);
      const hasChild = members.some((p) => p.age >= 4 && p.age < 18);
      const income = members.filter((p) => p.age >= (p.student ? 22 : 18)).reduce((sum, p) => sum + p.income, 0);
      return hasChild && (housing_aid || income <= 900 + 500 * members.length);
    }
    module.exports = { rule };
planted:
  income at the limit fails: [rule.py, "<= limit", "< limit"]
  a child of 4 is too young: [rule.js, ">= 4", "> 4"]
  students of 22 are left out: [rule.py, "< 22", "<= 22"]
  the step is 450: [rule.py, "500", "450"]
other:
  lodgers raise the limit: [rule.js, "members.length", "people.length"]
  students' income counts: [rule.js, "(p.student ? 22 : 18)", "18"]
  housing aid needs no child: [rule.js, "hasChild && (housing_aid || income <= 900 + 500 * members.length)", "housing_aid || (hasChild && income <= 900 + 500 * members.length)"]
  the greatest income for the sum: [rule.py, "sum(map", "max(map"]
