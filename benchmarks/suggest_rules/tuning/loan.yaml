source: |
  Decline under 21, a credit score under 580, or debt over 45% of income. Decline a bankruptcy in the last 7 years.
  Approve a score of 700 or more with 24 months in work (12 for existing customers), unless self-employed or asking for
  over 50,000. Refer the rest, and anyone not declined whose score is unknown.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 99}
    credit_score: {type: integer, min: 300, max: 850, may_be_unknown: true}
    income: {type: integer, min: 1000, max: 500000}
    debt: {type: integer, min: 0, max: 300000}
    amount: {type: integer, min: 500, max: 150000}
    months_employed: {type: integer, min: 0, max: 480}
    employment: {type: choice, choices: [employed, self-employed, retired]}
    existing_customer: {type: boolean}
    years_since_bankruptcy: {type: integer, min: 0, max: 50, may_be_none: true}
  outputs:
    outcome: {type: choice, choices: [approve, refer, decline]}
right:
  rule.py: |
    from dataclasses import dataclass

    @dataclass
    class Policy:
        min_age: int = 21
        min_score: int = 580
        good_score: int = 700
        max_amount: int = 50_000

    def rule(a):
        policy, score, bankrupt = Policy(), a["credit_score"], a["years_since_bankruptcy"]
        if a["age"] < policy.min_age or a["debt"] * 100 > 45 * a["income"]:
            return "decline"
        if bankrupt is not None and bankrupt < 7:
            return "decline"
        if score is None:
            return "refer"
        if score < policy.min_score:
            return "decline"
        settled = a["months_employed"] >= (12 if a["existing_customer"] else 24)
        simple = a["employment"] != "self-employed" and a["amount"] <= policy.max_amount
        return "approve" if score >= policy.good_score and settled and simple else "refer"
  rule.js: |
    module.exports.rule = function (a) {
      const reasons = [];
      if (a.age < 21) reasons.push("age");
      if (a.credit_score !== null && a.credit_score < 580) reasons.push("score");
      if (a.debt * 100 > a.income * 45) reasons.push("debt");
      if (a.years_since_bankruptcy !== null && a.years_since_bankruptcy < 7) reasons.push("bankruptcy");
      if (reasons.length) return "decline";
      if (a.employment === "self-employed" || a.amount > 50000) return "refer";
      const months = a.existing_customer ? 12 : 24;
      return a.credit_score >= 700 && a.months_employed >= months ? "approve" : "refer";
    };
planted:
  debt of 45% is declined: [rule.py, "100 > 45", "100 >= 45"]
  an unknown score is declined: [rule.js, "a.credit_score !== null && ", ""]
  700 is referred: [rule.js, ">= 700", "> 700"]
  7 years is too recent: [rule.py, "< 7", "<= 7"]
  580 is declined: [rule.py, "score < policy", "score <= policy"]
other:
  no limit on the amount: [rule.js, " || a.amount > 50000", ""]
  bankruptcy is ignored: [rule.py, "    if bankrupt is not None and bankrupt < 7:\n        return \"decline\"\n", ""]
  the amount for the debt: [rule.js, "a.debt * 100", "a.amount * 100"]
  the retired are referred: [rule.py, '!= "self-employed"', '== "employed"']
  no exception for customers: [rule.js, "a.existing_customer ? 12 : 24", "24"]
