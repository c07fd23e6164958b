source: |
  Schedule 2: Export payments

  The Supplier shall pay the Generator each quarter for Exported Energy at 15p per kWh for the first 600 kWh and 8p per kWh
  thereafter. Exported Energy is the export meter reading or, where no reading is available, half of the energy generated
  (a quarter, where a battery is installed), rounded down to a whole kWh.

  For an installation of more than 10 kW both rates are reduced by 3p. A Generator who also buys electricity from the Supplier
  receives a further 2p on every kWh, provided that the export was metered.

  The sum so calculated shall not exceed £250. Arrears on the Generator's account are then set off against it, up to one half
  of the sum, that half being rounded down to the penny.
contract: |
  inputs:
    generated: {type: integer, min: 0, max: 4000, unit: kWh}
    exported: {type: integer, min: 0, max: 4000, unit: kWh, may_be_unknown: true}
    battery: {type: boolean}
    capacity: {type: number, min: 1, max: 20, places: 1, unit: kW}
    customer: {type: boolean, label: Also buys from the Supplier}
    arrears: {type: integer, min: 0, max: 200, unit: pounds}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(generated, exported, battery, capacity, customer, arrears):
        metered = exported is not None
        kwh = exported if metered else generated // (4 if battery else 2)
        first, rest = (12, 5) if capacity > 10 else (15, 8)
        pence = first * min(kwh, 600) + rest * max(kwh - 600, 0)
        if customer and metered:
            pence += 2 * kwh
        pence = min(pence, 25000)
        pence -= min(arrears * 100, pence // 2)
        return pence / 100
planted:
  10 kW is large: [rule.py, "capacity > 10", "capacity >= 10"]
  estimated export earns the bonus: [rule.py, "customer and metered", "customer"]
  an estimate is rounded to the nearest: [rule.py, "generated // (4 if battery else 2)", "round(generated / (4 if battery else 2))"]
  the limit is 300: [rule.py, "25000", "30000"]
  a battery makes no difference: [rule.py, "(4 if battery else 2)", "2"]
other:
  a reading of zero is no reading: [rule.py, "exported is not None", "bool(exported)"]
  arrears come off before the limit: [rule.py, "    pence = min(pence, 25000)\n", "", "return pence", "return min(pence, 25000)"]
  only the first rate is reduced: [rule.py, "first, rest = (12, 5) if capacity > 10 else (15, 8)", "first = 12 if capacity > 10 else 15", "rest * max", "8 * max"]
  the bonus is on energy generated: [rule.py, "2 * kwh", "2 * generated"]
  half of the arrears is set off: [rule.py, "min(arrears * 100, pence // 2)", "min(arrears * 100 // 2, pence)"]
