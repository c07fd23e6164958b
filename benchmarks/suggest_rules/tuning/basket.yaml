source: |
  Offers and delivery: terms

  Members get 10% off full-price goods, with the discount rounded down to the cent. Sale goods and gift cards are never
  discounted for members.

  The code WELCOME (in capitals) takes €15 off a first order whose goods, without gift cards and after any member
  discount, come to €60 or more.

  Standard delivery costs €4.95, and is free when the goods, without gift cards and after all discounts, come to €50 or
  more. Express always costs €6 more than standard would. Island addresses pay another €8, even where delivery is
  otherwise free. An order of gift cards alone goes by email and pays no delivery of any kind.

  Store credit is used last. It can pay for goods and delivery but not for gift cards.
contract: |
  inputs:
    full_price: {type: number, min: 0, max: 200, places: 2}
    sale: {type: number, min: 0, max: 100, places: 2}
    gift_cards: {type: integer, min: 0, max: 100, unit: euros}
    member: {type: boolean}
    code: {type: text, pattern: "(WELCOME|welcome|Welcome|SPRING)?"}
    first_order: {type: boolean}
    express: {type: boolean}
    island: {type: boolean}
    credit: {type: number, min: 0, max: 100, places: 2}
  outputs:
    to_pay: {type: number, places: 2}
  accepts: full_price + sale + gift_cards > 0
right:
  rule.py: |
    def cents(euros):
        return round(euros * 100)


    def delivery(goods, express, island):
        charge = 0 if goods >= 5000 else 495
        if express:
            charge += 600
        if island:
            charge += 800
        return charge


    def rule(full_price, sale, gift_cards, member, code, first_order, express, island, credit):
        goods = cents(full_price) + cents(sale)
        if member:
            goods -= cents(full_price) // 10
        if code == "WELCOME" and first_order and goods >= 6000:
            goods -= 1500
        shipping = delivery(goods, express, island) if goods else 0
        owed = max(goods + shipping - cents(credit), 0) + cents(gift_cards)
        return owed / 100
planted:
  the code works in any case: [rule.py, "code ==", "code.upper() =="]
  exactly 50 pays for delivery: [rule.py, "goods >= 5000", "goods > 5000"]
  the code works on later orders: [rule.py, " and first_order", ""]
  the discount goes to the nearest cent: [rule.py, "cents(full_price) // 10", "round(cents(full_price) / 10)"]
  gift cards alone pay for delivery: [rule.py, " if goods else 0", ""]
other:
  credit pays for gift cards:
    [rule.py, "- cents(credit), 0) + cents(gift_cards)", "+ cents(gift_cards) - cents(credit), 0)"]
  gift cards count towards free delivery:
    [rule.py, "delivery(goods, express, island) if", "delivery(goods + cents(gift_cards), express, island) if"]
  the code's minimum is tested before the member discount: [rule.py, "goods >= 6000", "full_price + sale >= 60"]
  express replaces the standard charge: [rule.py, "charge += 600", "charge = 600"]
  members cannot use the code as well: [rule.py, "    if code", "    elif code"]
