source: |
  Nursing and midwifery students: weekly placement expenses

  We repay what a day's travel to your placement costs above your usual daily travel to the university, for each day that you
  attend. If the placement is cheaper to reach, the travel payment is nil, and nothing is taken from the rest of your claim.
  A car journey is costed at 28p a mile and a bicycle journey at 20p a mile, for the round trip. For public transport we use the
  fare that you paid. Drivers may add parking of up to £6 a day to the cost of the day's travel.

  If the round trip is more than 60 miles you may also claim for nights spent near the placement. We pay the actual cost, up to
  £55 a night, for no more than 4 nights a week.

  The most that we pay for a week is £300, or £380 if you have a dependent child. A claim that comes to less than £5 is not paid.
contract: |
  inputs:
    days_attended: {type: integer, min: 1, max: 7, unit: days}
    mode: {type: choice, choices: [car, bicycle, public transport]}
    round_trip: {type: integer, min: 1, max: 200, unit: miles}
    daily_fare: {type: number, min: 0, max: 80, places: 2, unit: GBP}
    daily_parking: {type: number, min: 0, max: 25, places: 2, unit: GBP}
    usual_daily_cost: {type: number, min: 0, max: 30, places: 2, unit: GBP, label: Usual daily travel to the university}
    nights: {type: integer, min: 0, max: 7}
    nightly_cost: {type: number, min: 0, max: 150, places: 2, unit: GBP}
    dependent_child: {type: boolean}
  outputs:
    payment: {type: number, places: 2, unit: GBP}
right:
  rule.py: |
    """Weekly placement expenses for nursing and midwifery students.

    All money is held as ``Decimal`` pounds.
    """

    from dataclasses import dataclass
    from decimal import Decimal
    from enum import Enum

    ZERO = Decimal("0.00")
    PENNY = Decimal("0.01")


    class Mode(Enum):
        CAR = "car"
        BICYCLE = "bicycle"
        PUBLIC_TRANSPORT = "public transport"


    @dataclass(frozen=True)
    class Rates:
        car_per_mile: Decimal = Decimal("0.28")
        bicycle_per_mile: Decimal = Decimal("0.20")
        parking_cap: Decimal = Decimal("6.00")
        lodging_distance: int = 60
        nightly_cap: Decimal = Decimal("55.00")
        max_nights: int = 4
        weekly_cap: Decimal = Decimal("300.00")
        weekly_cap_with_child: Decimal = Decimal("380.00")
        smallest_claim: Decimal = Decimal("5.00")


    RATES = Rates()


    def daily_travel_cost(how: Mode, miles: int, fare: Decimal, parking: Decimal) -> Decimal:
        """Cost of one day's travel to the placement and back."""
        if how is Mode.CAR:
            return miles * RATES.car_per_mile + min(parking, RATES.parking_cap)
        if how is Mode.BICYCLE:
            return miles * RATES.bicycle_per_mile
        return fare


    def lodging_allowance(miles: int, stays: int, price: Decimal) -> Decimal:
        """Amount payable for nights spent near the placement."""
        if miles <= RATES.lodging_distance:
            return ZERO
        return min(stays, RATES.max_nights) * min(price, RATES.nightly_cap)


    def _require_non_negative(**amounts: Decimal) -> None:
        for name, amount in amounts.items():
            if amount < 0:
                raise ValueError(f"{name} cannot be negative")


    def rule(
        days_attended: int,
        mode: str,
        round_trip: int,
        daily_fare: Decimal,
        daily_parking: Decimal,
        usual_daily_cost: Decimal,
        nights: int,
        nightly_cost: Decimal,
        dependent_child: bool,
    ) -> Decimal:
        """Return the payment for one week's claim."""
        _require_non_negative(
            daily_fare=daily_fare,
            daily_parking=daily_parking,
            usual_daily_cost=usual_daily_cost,
            nightly_cost=nightly_cost,
        )

        per_day = daily_travel_cost(Mode(mode), round_trip, daily_fare, daily_parking)
        # Only the excess over the student's usual journey is repaid.
        travel = max(per_day - usual_daily_cost, ZERO) * days_attended
        lodging = lodging_allowance(round_trip, nights, nightly_cost)

        claim = travel + lodging
        if claim < RATES.smallest_claim:
            return ZERO

        cap = RATES.weekly_cap_with_child if dependent_child else RATES.weekly_cap
        return min(claim, cap).quantize(PENNY)
planted:
  60 miles allows lodging: [rule.py, "miles <= RATES.lodging", "miles < RATES.lodging"]
  a claim of exactly 5 is not paid: [rule.py, "claim < RATES", "claim <= RATES"]
  any number of nights is paid: [rule.py, "    max_nights: int = 4\n", "", "min(stays, RATES.max_nights)", "stays"]
  the cap with a child is 360: [rule.py, "\"380.00\"", "\"360.00\""]
  parking has no limit:
    - rule.py
    - "    parking_cap: Decimal = Decimal(\"6.00\")\n"
    - ""
    - "min(parking, RATES.parking_cap)"
    - "parking"
other:
  the usual cost is taken off once a week:
    - rule.py
    - "max(per_day - usual_daily_cost, ZERO) * days_attended"
    - "max(per_day * days_attended - usual_daily_cost, ZERO)"
  a cheaper journey eats into lodging:
    - rule.py
    - "max(per_day - usual_daily_cost, ZERO) * days_attended"
    - "(per_day - usual_daily_cost) * days_attended"
    - "claim = travel + lodging"
    - "claim = max(travel + lodging, ZERO)"
  lodging is paid at a flat rate:
    - rule.py
    - "stays: int, price: Decimal)"
    - "stays: int)"
    - "min(price, RATES.nightly_cap)"
    - "RATES.nightly_rate"
    - "    nightly_cap:"
    - "    nightly_rate:"
    - "(round_trip, nights, nightly_cost)"
    - "(round_trip, nights)"
  the weekly cap covers travel alone: [rule.py, "min(claim, cap).quantize", "(min(travel, cap) + lodging).quantize"]
  parking is repaid on top of the excess:
    - rule.py
    - ", fare: Decimal, parking: Decimal)"
    - ", fare: Decimal)"
    - " + min(parking, RATES.parking_cap)"
    - ""
    - "round_trip, daily_fare, daily_parking)"
    - "round_trip, daily_fare)"
    - "    lodging = lodging_allowance"
    - "    if Mode(mode) is Mode.CAR:\n        travel += min(daily_parking, RATES.parking_cap) * days_attended\n    lodging = lodging_allowance"
