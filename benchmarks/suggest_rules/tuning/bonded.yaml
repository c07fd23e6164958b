source: |
  Bonded warehouse stock account

  Work through the month's entries in order, starting from the opening stock of cases.

  A receipt adds to stock. Every other entry takes from it. An entry for more cases than are then in stock is rejected
  whole and has no other effect.

  Cases released for home sale bear duty of £24 each. Exports bear none if there is proof of export, and otherwise are
  charged as home sales. Breakages are free for the first 5 cases in the month, and charged at the same rate after that.
  Samples are free if the entry is for no more than 2 cases; a larger entry is charged in full.

  The account is audited if two or more entries were rejected.
contract: |
  inputs:
    opening_stock: {type: integer, min: 0, max: 200}
    entries:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          kind: {type: choice, choices: [receipt, home sale, export, breakage, sample]}
          cases: {type: integer, min: 1, max: 60}
          proof: {type: boolean, label: Proof of export is held}
  outputs:
    duty: {type: integer, unit: pounds}
    audit: {type: boolean}
right:
  rule.py: |
    class Account:
        def __init__(self, stock):
            self.stock = stock
            self.allowance = 5
            self.charged = 0
            self.rejected = 0

        def post(self, kind, cases, proof):
            if kind == "receipt":
                self.stock += cases
            elif cases > self.stock:
                self.rejected += 1
            else:
                self.stock -= cases
                self.charged += cases - self.free_cases(kind, cases, proof)

        def free_cases(self, kind, cases, proof):
            if kind == "breakage":
                free = min(cases, self.allowance)
                self.allowance -= free
                return free
            if kind == "export" and proof:
                return cases
            if kind == "sample" and cases <= 2:
                return cases
            return 0


    def rule(opening_stock, entries):
        account = Account(opening_stock)
        for entry in entries:
            account.post(**entry)
        return {"duty": 24 * account.charged, "audit": account.rejected >= 2}
planted:
  the last cases cannot be taken out: [rule.py, "cases > self.stock", "cases >= self.stock"]
  exports need no proof: [rule.py, '"export" and proof', '"export"']
  a sample of three is free: [rule.py, "cases <= 2", "cases <= 3"]
  an audit needs three rejections: [rule.py, "rejected >= 2", "rejected > 2"]
  proof frees any entry: [rule.py, '"export" and proof', '"export" or proof']
other:
  each breakage has its own allowance: [rule.py, "            self.allowance -= free\n", ""]
  a large sample has two cases free:
    [rule.py, "\"sample\" and cases <= 2:\n            return cases", "\"sample\":\n            return min(cases, 2)"]
  receipts are posted first:
    [rule.py, "in entries:", 'in sorted(entries, key=lambda entry: entry["kind"] != "receipt"):']
  a rejected entry empties the stock:
    [rule.py, "self.rejected += 1\n", "self.rejected += 1\n            self.stock = 0\n"]
  the allowance goes below zero: [rule.py, "self.allowance -= free", "self.allowance -= cases"]
