source: |
  QUAYSIDE CAR PARK
  Up to 20 minutes: free. Stay longer and you pay for the whole stay.
  £1.80 per hour or part hour. Maximum £12 in each 24 hours from entry.
  Sundays (by day of entry): the maximum is £5 for the first 24 hours only.
  Blue Badge holders: 3 hours are taken off the stay.
  Vans pay 50% more, maximums included. Motorcycles park free.
  Spend £40 or more in the centre and get £3 off. No change given.
  LOST TICKET? Every vehicle pays the charge above or £20, whichever is greater.
contract: |
  inputs:
    minutes: {type: integer, min: 1, max: 3000}
    sunday: {type: boolean, label: Entered on a Sunday}
    vehicle: {type: choice, choices: [car, van, motorcycle]}
    blue_badge: {type: boolean}
    spent: {type: number, min: 0, max: 150, places: 2}
    lost_ticket: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.js: |
    exports.rule = (s) => {
      let pence = 0;
      if (s.minutes > 20 && s.vehicle !== "motorcycle") {
        let hours = Math.ceil(s.minutes / 60) - (s.blue_badge ? 3 : 0);
        for (let day = 0; hours > 0; day++, hours -= 24) {
          pence += Math.min(hours * 180, s.sunday && day === 0 ? 500 : 1200);
        }
      }
      if (s.vehicle === "van") pence *= 1.5;
      if (s.spent >= 40) pence = Math.max(pence - 300, 0);
      if (s.lost_ticket) pence = Math.max(pence, 2000);
      return pence / 100;
    };
planted:
  20 minutes are charged: [rule.js, "> 20", ">= 20"]
  hours are rounded to the nearest: [rule.js, "Math.ceil", "Math.round"]
  spending is compared as text: [rule.js, "s.spent >= 40", 's.spent.toFixed(2) >= "40.00"']
  a badge gives two hours: [rule.js, "? 3 :", "? 2 :"]
  motorcycles pay: [rule.js, ' && s.vehicle !== "motorcycle"', ""]
other:
  the Sunday maximum lasts the whole stay: [rule.js, "let day = 0; hours > 0; day++, hours -= 24", "; hours > 0; hours -= 24", " && day === 0", ""]
  the free minutes come off every stay: [rule.js, "s.minutes / 60", "(s.minutes - 20) / 60"]
  a lost ticket is a flat charge: [rule.js, "Math.max(pence, 2000)", "2000"]
  the discount comes before the van supplement: [rule.js, "  if (s.vehicle === \"van\") pence *= 1.5;\n", "", "  if (s.lost", "  if (s.vehicle === \"van\") pence *= 1.5;\n  if (s.lost"]
  the discount can give change: [rule.js, "pence = Math.max(pence - 300, 0)", "pence -= 300"]
