source: |
  9. Royalties. The Publisher will pay the Author, on the list price of each copy sold in the period less copies returned:
  for a hardback, 10% on the first 5,000 copies of the edition's life and 12.5% after; for a paperback, 7.5% on the first 20,000
  and 10% after; for an ebook, 25% throughout. If returns exceed sales the royalty for the period is nil.

  10. Where printed copies were sold at a trade discount of 55% or more, four-fifths of the royalty is payable.

  11. The royalty is applied first to any part of the advance still unearned. A balance of less than £50 is held over and nothing
  is paid, unless this is the final statement. Payments are rounded down to the whole pound.
contract: |
  inputs:
    edition: {type: choice, choices: [hardback, paperback, ebook]}
    price: {type: integer, min: 2, max: 40, unit: pounds}
    sold: {type: integer, min: 0, max: 10000}
    returned: {type: integer, min: 0, max: 1500}
    earlier: {type: integer, min: 0, max: 25000, label: Net copies sold in earlier periods}
    discount: {type: integer, min: 20, max: 70, unit: percent}
    unearned: {type: integer, min: 0, max: 5000, unit: pounds}
    final: {type: boolean}
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    from fractions import Fraction

    # The step in copies, then the rates below and above it in thousandths.
    TERMS = {"hardback": (5000, 100, 125), "paperback": (20000, 75, 100), "ebook": (0, 250, 250)}


    def rule(edition, price, sold, returned, earlier, discount, unearned, final):
        step, low, high = TERMS[edition]
        copies = max(sold - returned, 0)
        below = min(copies, max(step - earlier, 0))
        royalty = Fraction(price * (below * low + (copies - below) * high), 1000)
        if edition != "ebook" and discount >= 55:
            royalty *= Fraction(4, 5)
        balance = max(royalty - unearned, 0)
        if balance < 50 and not final:
            return 0
        return int(balance)
planted:
  a discount of 55 pays in full: [rule.py, ">= 55", "> 55"]
  ebooks are reduced too: [rule.py, 'edition != "ebook" and ', ""]
  payments are rounded to the nearest: [rule.py, "int(balance)", "round(balance)"]
  the paperback step is 15000: [rule.py, "20000", "15000"]
  a final balance is held over: [rule.py, " and not final", ""]
other:
  the step starts again each period: [rule.py, "max(step - earlier, 0)", "step"]
  the rate is set at the start of the period: [rule.py, "    below = min(copies, max(step - earlier, 0))\n", "    rate = high if earlier >= step else low\n", "(below * low + (copies - below) * high)", "copies * rate"]
  sales past the step count negatively: [rule.py, "max(step - earlier, 0)", "step - earlier"]
  the minimum is tested before the advance: [rule.py, "balance < 50", "royalty < 50"]
  the advance comes off before the reduction: [rule.py, "    balance = max(royalty - unearned, 0)\n", "", "    if edition !=", "    balance = max(royalty - unearned, 0)\n    if edition !=", "royalty *=", "balance *="]
