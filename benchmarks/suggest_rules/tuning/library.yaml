source: |
  A late book costs 20p a day and a late film 50p a day, up to £6 for any one item. An item no more than 2 days late costs
  nothing; after that, every late day is charged. The daily charge is doubled for an item that another reader has reserved.

  Children pay nothing for books. No reader owes more than £20 in all.
contract: |
  inputs:
    reader: {type: choice, choices: [adult, child, student]}
    loans:
      type: list
      max_length: 10
      of:
        type: group
        fields:
          kind: {type: choice, choices: [book, film]}
          days_late: {type: integer, min: 0, max: 365}
          reserved: {type: boolean}
  outputs:
    pence: {type: integer}
right:
  rule.py: |
    DAILY = {"book": 20, "film": 50}

    def rule(reader, loans):
        total = 0
        for loan in loans:
            if loan["days_late"] <= 2 or (reader == "child" and loan["kind"] == "book"):
                continue
            rate = DAILY[loan["kind"]] * (2 if loan["reserved"] else 1)
            total += min(rate * loan["days_late"], 600)
        return min(total, 2000)
  rule.js: |
    exports.rule = ({reader, loans}) => {
      const fines = loans
        .filter((l) => l.days_late > 2)
        .filter((l) => reader !== "child" || l.kind !== "book")
        .map((l) => Math.min(600, l.days_late * (l.kind === "film" ? 50 : 20) * (l.reserved ? 2 : 1)));
      return Math.min(2000, fines.reduce((a, b) => a + b, 0));
    };
planted:
  two days late is charged: [rule.js, "> 2)", ">= 2)"]
  children pay for nothing: [rule.py, ' and loan["kind"] == "book"', ""]
  an item costs at most 5 pounds: [rule.js, "600", "500"]
  a film costs 40p: [rule.py, '"film": 50', '"film": 40']
  the total may reach 25 pounds: [rule.py, "2000", "2500"]
other:
  the first two days are always free: [rule.py, 'rate * loan["days_late"]', 'rate * (loan["days_late"] - 2)']
  the cap is doubled too: [rule.js, "Math.min(600,", "Math.min(l.reserved ? 1200 : 600,"]
  the total has no limit: [rule.py, "min(total, 2000)", "total"]
  students count as children: [rule.js, 'reader !== "child"', 'reader === "adult"']
  a free item ends the sum: [rule.py, "continue", "break"]
