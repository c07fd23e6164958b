source: |
  Bus depot: the weekly review of a driver's on-board alerts

  Harsh braking scores 2 points, or 3 with passengers aboard. It scores nothing if the camera shows that the driver was avoiding a
  hazard. Speeding scores nothing up to 3 mph over the limit, 2 points from 4 to 9 mph over, and 5 points from 10 mph over. Points
  for speeding are doubled in a school zone. Moving off with a door open scores 6 points with passengers aboard, and 1 without.
  A hazard excuses nothing but braking.

  A driver who covered more than 800 miles in the week has 2 points taken off the total, which cannot fall below nil.

  A total of 6 or more calls for coaching, and 14 or more for an interview. For a driver with under 12 months of service the
  interview comes at 10. Any single alert worth 10 points calls for an interview whatever the total. Where the camera has not been
  checked for a braking alert, that alert is scored as usual but the action is "check footage", unless a single alert worth 10
  points has already settled the matter.
contract: |
  inputs:
    alerts:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          kind: {type: choice, choices: [harsh braking, speeding, door open]}
          mph_over: {type: integer, min: 0, max: 25, unit: mph, label: Speed above the limit}
          passengers: {type: boolean}
          school_zone: {type: boolean}
          hazard: {type: boolean, label: Camera shows a hazard, may_be_unknown: true}
    miles: {type: integer, min: 0, max: 1400, unit: miles, label: Distance driven in the week}
    service_months: {type: integer, min: 0, max: 480, unit: months}
    shift: {type: choice, choices: [early, late, night]}
  outputs:
    points: {type: integer}
    action: {type: choice, choices: [no action, coaching, interview, check footage]}
right:
  rule.py: |
    """Weekly review of a bus driver's on-board alerts."""

    import logging
    from typing import Callable, Dict, List

    logger = logging.getLogger(__name__)

    # --- Points per alert --------------------------------------------------------
    BRAKING_POINTS = {"loaded": 3, "empty": 2}
    DOOR_POINTS = {"loaded": 6, "empty": 1}
    SPEEDING_STEPS = [(10, 5), (4, 2)]  # (mph over the limit, points), highest first
    SCHOOL_ZONE_FACTOR = 2

    # --- Weekly thresholds -------------------------------------------------------
    HIGH_MILEAGE = 800
    HIGH_MILEAGE_CREDIT = 2
    COACHING_AT = 6
    INTERVIEW_AT = 14
    NEW_DRIVER_INTERVIEW_AT = 10
    NEW_DRIVER_MONTHS = 12
    SERIOUS_ALERT_POINTS = 10


    def _load(event: dict) -> str:
        return "loaded" if event["passengers"] else "empty"


    def _score_braking(event: dict) -> int:
        if event["hazard"] is True:
            return 0
        return BRAKING_POINTS[_load(event)]


    def _score_speeding(event: dict) -> int:
        base = next(
            (points for excess, points in SPEEDING_STEPS if event["mph_over"] >= excess),
            0,
        )
        return base * SCHOOL_ZONE_FACTOR if event["school_zone"] else base


    def _score_door(event: dict) -> int:
        return DOOR_POINTS[_load(event)]


    SCORERS: Dict[str, Callable[[dict], int]] = {
        "harsh braking": _score_braking,
        "speeding": _score_speeding,
        "door open": _score_door,
    }


    def _score(event: dict) -> int:
        try:
            scorer = SCORERS[event["kind"]]
        except KeyError as error:
            raise ValueError(f"Unsupported alert: {event!r}") from error
        return scorer(event)


    def _awaits_footage(event: dict) -> bool:
        return event["kind"] == "harsh braking" and event["hazard"] is None


    def rule(alerts: List[dict], miles: int, service_months: int, shift: str) -> dict:
        """Total the week's points and choose the depot's action.

        Args:
            alerts: The week's alerts.
            miles: Distance driven in the week.
            service_months: The driver's length of service.
            shift: Used only for logging.
        """
        scores = [_score(alert) for alert in alerts]
        total = sum(scores)
        if miles > HIGH_MILEAGE:
            total = max(total - HIGH_MILEAGE_CREDIT, 0)

        is_new_driver = service_months < NEW_DRIVER_MONTHS
        interview_at = NEW_DRIVER_INTERVIEW_AT if is_new_driver else INTERVIEW_AT

        if any(score >= SERIOUS_ALERT_POINTS for score in scores):
            action = "interview"
        elif any(_awaits_footage(alert) for alert in alerts):
            action = "check footage"
        elif total >= interview_at:
            action = "interview"
        elif total >= COACHING_AT:
            action = "coaching"
        else:
            action = "no action"

        logger.debug("%s shift: %d points, %s", shift, total, action)
        return {"points": total, "action": action}
planted:
  800 miles earns the credit: [rule.py, "miles > HIGH", "miles >= HIGH"]
  unchecked footage is taken as no hazard:
    - rule.py
    - |+
      def _awaits_footage(event: dict) -> bool:
          return event["kind"] == "harsh braking" and event["hazard"] is None


    - ""
    - |2
          elif any(_awaits_footage(alert) for alert in alerts):
              action = "check footage"
    - ""
  speeding scores from 3 over: [rule.py, "(4, 2)]", "(3, 2)]"]
  a single serious alert is not enough:
    - rule.py
    - "SERIOUS_ALERT_POINTS = 10\n"
    - ""
    - "    if any(score >= SERIOUS_ALERT_POINTS for score in scores):\n        action = \"interview\"\n    elif "
    - "    if "
  12 months of service is still new: [rule.py, "service_months < NEW", "service_months <= NEW"]
other:
  a hazard excuses any alert:
    - rule.py
    - |2
          if event["hazard"] is True:
              return 0
    - ""
    - "    return scorer(event)\n"
    - |2
          # The driver is not at fault when avoiding a hazard.
          return 0 if event["hazard"] is True else scorer(event)
  a school zone doubles every alert:
    - rule.py
    - "    base = next("
    - "    return next("
    - "    return base * SCHOOL_ZONE_FACTOR if event[\"school_zone\"] else base\n"
    - ""
    - "    return scorer(event)\n"
    - |2
          base = scorer(event)
          return base * SCHOOL_ZONE_FACTOR if event["school_zone"] else base
  a high total goes ahead of the footage:
    - rule.py
    - |2
          if any(score >= SERIOUS_ALERT_POINTS for score in scores):
              action = "interview"
          elif any(_awaits_footage(alert) for alert in alerts):
              action = "check footage"
          elif total >= interview_at:
              action = "interview"
    - |2
          if total >= interview_at or any(score >= SERIOUS_ALERT_POINTS for score in scores):
              action = "interview"
          elif any(_awaits_footage(alert) for alert in alerts):
              action = "check footage"
  the credit is taken off each alert:
    - rule.py
    - "    total = sum(scores)\n"
    - ""
    - |2
          if miles > HIGH_MILEAGE:
              total = max(total - HIGH_MILEAGE_CREDIT, 0)
    - |2
          credit = HIGH_MILEAGE_CREDIT if miles > HIGH_MILEAGE else 0
          total = sum(max(score - credit, 0) for score in scores)
  only the last alert of each kind is kept:
    - rule.py
    - "    scores = [_score(alert) for alert in alerts]\n"
    - |2
          by_kind = {alert["kind"]: _score(alert) for alert in alerts}
          scores = list(by_kind.values())
