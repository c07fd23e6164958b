source: |
  Free travel to school: the county's policy

  We consider pupils aged 5 to 16 inclusive. The pupil must attend the nearest suitable school, unless that school refused
  them a place. Travel is free if the walk to school is more than 2 miles for a pupil under 8, or more than 3 miles for an
  older one. For a pupil aged 8 or over who gets free school meals, the limit stays at 2 miles.

  Distance does not matter if the pupil cannot walk to school because of a disability. Nor does it matter if our road safety
  team has found the route unsafe. A pupil who cannot walk because of a disability need not attend the nearest school either,
  but must still be within the ages above.

  Where the route has not been assessed, and a finding that it is unsafe would make travel free for a pupil who does not
  otherwise qualify, we hold the application for a route survey. Every other application is refused.
contract: |
  inputs:
    age: {type: integer, min: 3, max: 19, unit: years}
    walk_miles: {type: number, min: 0, max: 15, places: 1, unit: miles, label: Shortest walking route}
    nearest_school: {type: boolean, label: Attends the nearest suitable school}
    refused_place: {type: boolean, label: Was refused a place at the nearest school}
    free_meals: {type: boolean}
    cannot_walk: {type: boolean, label: Cannot walk to school because of a disability}
    route_unsafe: {type: boolean, may_be_unknown: true}
  outputs:
    decision: {type: choice, choices: [free travel, route survey, refused]}
right:
  rule.py: |
    """Entitlement to free home-to-school travel."""

    from __future__ import annotations

    from dataclasses import dataclass
    from enum import Enum


    class Decision(str, Enum):
        FREE_TRAVEL = "free travel"
        ROUTE_SURVEY = "route survey"
        REFUSED = "refused"


    @dataclass(frozen=True)
    class TravelPolicy:
        """Thresholds set by the county. Distances are in miles."""

        youngest_age: int = 5
        oldest_age: int = 16
        longer_walk_from_age: int = 8
        short_walk_limit: float = 2.0
        long_walk_limit: float = 3.0


    POLICY = TravelPolicy()


    def _is_of_school_age(years: int, policy: TravelPolicy) -> bool:
        return policy.youngest_age <= years <= policy.oldest_age


    def _walking_limit(years: int, low_income: bool, policy: TravelPolicy) -> float:
        """Return the farthest that the pupil is expected to walk."""
        if years < policy.longer_walk_from_age:
            return policy.short_walk_limit
        # Pupils on free school meals keep the shorter limit.
        if low_income:
            return policy.short_walk_limit
        return policy.long_walk_limit


    def rule(
        age: int,
        walk_miles: float,
        nearest_school: bool,
        refused_place: bool,
        free_meals: bool,
        cannot_walk: bool,
        route_unsafe: bool | None,
    ) -> str:
        """Decide an application for free travel.

        Raises:
            ValueError: If the age or the distance is negative.
        """
        if age < 0:
            raise ValueError(f"age must not be negative, got {age}")
        if walk_miles < 0:
            raise ValueError(f"walk_miles must not be negative, got {walk_miles}")

        if not _is_of_school_age(age, POLICY):
            return Decision.REFUSED.value

        # A disability overrides both the choice of school and the distance.
        if cannot_walk:
            return Decision.FREE_TRAVEL.value

        attends_qualifying_school = nearest_school or refused_place
        if not attends_qualifying_school:
            return Decision.REFUSED.value

        if walk_miles > _walking_limit(age, free_meals, POLICY):
            return Decision.FREE_TRAVEL.value

        # Within walking distance, so the outcome turns on the route.
        if route_unsafe is None:
            return Decision.ROUTE_SURVEY.value
        if route_unsafe:
            return Decision.FREE_TRAVEL.value
        return Decision.REFUSED.value
planted:
  a walk of exactly the limit is free: [rule.py, "walk_miles > _walking", "walk_miles >= _walking"]
  8 keeps the shorter limit: [rule.py, "years < policy.longer", "years <= policy.longer"]
  free meals make no difference:
    - rule.py
    - |2
          # Pupils on free school meals keep the shorter limit.
          if low_income:
              return policy.short_walk_limit
    - ""
    - "low_income: bool, "
    - ""
    - "(age, free_meals, POLICY)"
    - "(age, POLICY)"
  an unassessed route is taken as safe:
    - rule.py
    - |2
          if route_unsafe is None:
              return Decision.ROUTE_SURVEY.value
    - ""
    - "    ROUTE_SURVEY = \"route survey\"\n"
    - ""
  the oldest age is 18: [rule.py, "oldest_age: int = 16", "oldest_age: int = 18"]
other:
  disability overrides the ages too:
    - rule.py
    - |2+
          if not _is_of_school_age(age, POLICY):
              return Decision.REFUSED.value

          # A disability overrides both the choice of school and the distance.
          if cannot_walk:
              return Decision.FREE_TRAVEL.value

    - |2+
          # A disability overrides the other conditions.
          if cannot_walk:
              return Decision.FREE_TRAVEL.value

          if not _is_of_school_age(age, POLICY):
              return Decision.REFUSED.value

  a survey is ordered before the distance is looked at:
    - rule.py
    - |2
          # Within walking distance, so the outcome turns on the route.
          if route_unsafe is None:
              return Decision.ROUTE_SURVEY.value
    - ""
    - "    if walk_miles > _walking"
    - "    # The route has not been assessed yet.\n    if route_unsafe is None:\n        return Decision.ROUTE_SURVEY.value\n\n    if walk_miles > _walking"
  an unsafe route excuses the choice of school:
    - rule.py
    - "    # A disability overrides both the choice of school and the distance.\n    if cannot_walk:"
    - "    # Disability and unsafe routes override the choice of school and the distance.\n    if cannot_walk or route_unsafe:"
    - |2
          if route_unsafe:
              return Decision.FREE_TRAVEL.value
    - ""
  a refused place gives free travel at any distance:
    - rule.py
    - |2+
          attends_qualifying_school = nearest_school or refused_place
          if not attends_qualifying_school:
              return Decision.REFUSED.value

    - |2+
          # Pupils placed elsewhere qualify only if the nearest school turned them down.
          if not nearest_school:
              return Decision.FREE_TRAVEL.value if refused_place else Decision.REFUSED.value

  the helper is given the wrong flag: [rule.py, "(age, free_meals, POLICY)", "(age, refused_place, POLICY)"]
