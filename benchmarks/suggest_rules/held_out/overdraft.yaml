source: |
  The bank works through a month's transactions in order of day. Within a day it takes credits first, then the others in
  the order listed. The account may be overdrawn as far as its arranged limit without a fee.

  A card payment is always paid. If it leaves the account more than £10 beyond the limit, it costs a fee of £6. A direct
  debit that would leave the account beyond the limit at all is returned unpaid, and costs a fee of £9.

  Only the first fee of any day is charged, and the month's fees come to at most £20. A basic account pays no fee for a
  returned direct debit. Fees are billed in the next month, so they do not change this month's balance.
contract: |
  inputs:
    opening_balance: {type: integer, min: -500, max: 1500, unit: pounds}
    limit: {type: integer, min: 0, max: 500, unit: pounds, label: Arranged overdraft limit}
    account: {type: choice, choices: [basic, standard, premier]}
    transactions:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          day: {type: integer, min: 1, max: 31}
          kind: {type: choice, choices: [credit, card, direct debit]}
          amount: {type: integer, min: 1, max: 800, unit: pounds}
  outputs:
    fees: {type: integer, unit: pounds}
right:
  rule.py: |
    def rule(opening_balance, limit, account, transactions):
        balance, fees = opening_balance, {}
        for each in sorted(transactions, key=lambda t: (t["day"], t["kind"] != "credit")):
            day, amount = each["day"], each["amount"]
            if each["kind"] == "credit":
                balance += amount
            elif each["kind"] == "card":
                balance -= amount
                if balance < -limit - 10:
                    fees.setdefault(day, 6)
            elif balance - amount < -limit:
                if account != "basic":
                    fees.setdefault(day, 9)
            else:
                balance -= amount
        return min(sum(fees.values()), 20)
  rule.js: |
    const rank = (t) => (t.kind === "credit" ? 0 : 1);
    exports.rule = (a) => {
      const ordered = [...a.transactions].sort((x, y) => x.day - y.day || rank(x) - rank(y));
      let room = a.opening_balance + a.limit, total = 0, lastCharged = 0;
      for (const t of ordered) {
        let fee = 0;
        if (t.kind === "credit") room += t.amount;
        else if (t.kind === "card") {
          room -= t.amount;
          if (room < -10) fee = 6;
        } else if (t.amount <= room) room -= t.amount;
        else if (a.account !== "basic") fee = 9;
        if (fee > 0 && t.day !== lastCharged) {
          total += fee;
          lastCharged = t.day;
        }
      }
      return Math.min(total, 20);
    };
planted:
  a direct debit that reaches the limit is returned: [rule.js, "t.amount <= room", "t.amount < room"]
  every fee of a day is charged: [rule.js, " && t.day !== lastCharged", ""]
  days are ordered as text: [rule.py, '(t["day"], ', '(str(t["day"]), ']
  the fees come to at most 25: [rule.py, ", 20)", ", 25)"]
  a basic account pays for a returned debit: [rule.js, 'else if (a.account !== "basic") fee', "else fee"]
other:
  credits do not come first within a day: [rule.js, " || rank(x) - rank(y)", ""]
  a returned debit still leaves the account:
    [rule.py, "amount < -limit:\n", "amount < -limit:\n            balance -= amount\n"]
  fees come out of the balance at once: [rule.js, "total += fee;", "total += fee;\n      room -= fee;"]
  the last fee of a day is the one charged:
    [rule.py, "fees.setdefault(day, 6)", "fees[day] = 6", "fees.setdefault(day, 9)", "fees[day] = 9"]
  a basic account pays no fee at all:
    [rule.py, "    balance, fees =", "    if account == \"basic\":\n        return 0\n    balance, fees ="]
second: |
  def rule(opening_balance, limit, account, transactions):
      balance = opening_balance
      fees = {}
      for each in sorted(transactions, key=lambda item: (item["day"], item["kind"] != "credit")):
          amount = each["amount"]
          if each["kind"] == "credit":
              balance += amount
          elif each["kind"] == "card":
              balance -= amount
              if balance < -limit - 10:
                  fees.setdefault(each["day"], 6)
          elif balance - amount >= -limit:
              balance -= amount
          elif account != "basic":
              fees.setdefault(each["day"], 9)
      return min(sum(fees.values()), 20)
