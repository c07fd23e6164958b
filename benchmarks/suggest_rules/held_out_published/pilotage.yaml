source: |
  # PORT OF SKERRAVOE

  ## SCHEDULE OF PILOTAGE CHARGES

  *Effective 00:01 hrs, 1st January 2026*

  **1. ACTS OF PILOTAGE** (inward or outward), per act

  | Gross Tonnage | £ |
  |---|--:|
  | Not exceeding 1,500 GT | 340.00 |
  | Exceeding 1,500 but not exceeding 8,000 GT | 615.00 |
  | Exceeding 8,000 GT | 615.00 plus 42.00 per 1,000 GT or part thereof in excess |

  Shifting berth within the harbour ........ two-thirds of the above

  **2. SURCHARGES**

  Each is reckoned on the charge under Section 1, and they are not compounded.

  (a) Pilot boarding between 2200 and 0559 hrs inclusive ........ 25%

  (b) Draught in excess of 9.5 metres, or vessel without use of main engines ("dead ship") ........ 50%

  (c) Less than 4 hours' notice of requirement ........ 10%, minimum £55.00

  **3. DETENTION**

  First half-hour free; thereafter £38.00 per half-hour or part thereof.

  **4. EXEMPTION CERTIFICATES**

  Vessels navigated by the holder of a valid Pilotage Exemption Certificate (P.E.C.) pay 20% of the Section 1 charge and
  no other charge. A P.E.C. is not valid for a dead ship.

  *N.B. — The total is rounded to the nearest penny. All charges are subject to the Authority's Standard Terms.*
contract: |
  inputs:
    grossTonnage: {type: integer, min: 100, max: 120000}
    movementType: {type: choice, choices: [ARR, DEP, SHIFT]}
    boardingHour: {type: integer, min: 0, max: 23}
    draughtCm: {type: integer, min: 150, max: 1600}
    propulsionAvailable: {type: boolean}
    noticeMinutes: {type: integer, min: 0, max: 4320}
    delayMinutes: {type: integer, min: 0, max: 600}
    pecOnBoard: {type: boolean}
  outputs:
    chargeMinor: {type: integer, min: 0, unit: pence}
right:
  rule.js: |
    exports.rule = (m) => {
      let base = m.grossTonnage <= 1500 ? 34000 : 61500;
      if (m.grossTonnage > 8000) base += 4200 * Math.ceil((m.grossTonnage - 8000) / 1000);
      if (m.movementType === "SHIFT") base = (base * 2) / 3;
      if (m.pecOnBoard && m.propulsionAvailable) return Math.round(base * 0.2);
      let total = base;
      if (m.boardingHour >= 22 || m.boardingHour < 6) total += base * 0.25;
      if (m.draughtCm > 950 || !m.propulsionAvailable) total += base * 0.5;
      if (m.noticeMinutes < 240) total += Math.max(base * 0.1, 5500);
      total += 3800 * Math.ceil(Math.max(0, m.delayMinutes - 30) / 30);
      return Math.round(total);
    };
planted:
  the night runs into the hour of six: [rule.js, "Hour < 6", "Hour <= 6"]
  four hours is short notice: [rule.js, "< 240", "<= 240"]
  part of a thousand tons is dropped: [rule.js, "Math.ceil((m.gross", "Math.floor((m.gross"]
  a certificate covers a dead ship: [rule.js, " && m.propulsionAvailable", ""]
  the deep draught starts at 9 metres: [rule.js, "> 950", "> 900"]
other:
  surcharges are compounded: [rule.js, "total += base * 0.5", "total *= 1.5"]
  a deep dead ship pays twice: [rule.js, "if (m.draughtCm > 950 || !m.propulsionAvailable) total += base * 0.5;", "if (m.draughtCm > 950) total += base * 0.5;\n  if (!m.propulsionAvailable) total += base * 0.5;"]
  the short notice minimum is missed: [rule.js, "Math.max(base * 0.1, 5500)", "base * 0.1"]
  the free half-hour is lost once passed: [rule.js, "Math.max(0, m.delayMinutes - 30)", "(m.delayMinutes > 30 ? m.delayMinutes : 0)"]
  two-thirds is 0.67: [rule.js, "(base * 2) / 3", "base * 0.67"]
