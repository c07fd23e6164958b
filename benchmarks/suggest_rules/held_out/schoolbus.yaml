source: |
  The county gives free travel to pupils aged 5 to 16 who attend their nearest suitable school and live more than
  2 miles from it by the shortest walking route, or more than 3 miles once they are 8. At the nearest school, distance
  does not matter if the route has been assessed as unsafe or the pupil cannot walk it because of a disability. A route
  that has not been assessed is taken to be safe.

  Pupils on free school meals have further rights. From 8 to 10, the distance for the nearest school stays at more than
  2 miles. From 11 to 16, travel is free to any of the three nearest schools if it is more than 2 and at most 6 miles
  away, or to a school chosen on grounds of faith if it is more than 2 and at most 15 miles away.

  A pupil aged 5 to 18 who has no free travel may buy a spare seat if the school is more than 2 miles away.
contract: |
  inputs:
    age: {type: integer, min: 3, max: 19}
    miles: {type: number, min: 0, max: 25, places: 1}
    school_rank: {type: integer, min: 1, max: 6, meaning: 1 is the nearest suitable school and 2 the next nearest}
    route_safe: {type: boolean, may_be_unknown: true, meaning: Unknown where the route has not been assessed}
    cannot_walk: {type: boolean}
    free_meals: {type: boolean}
    faith: {type: boolean, label: Chosen on grounds of faith}
  outputs:
    travel: {type: choice, choices: [free, paid seat, no seat]}
right:
  rule.py: |
    def rule(age, miles, school_rank, route_safe, cannot_walk, free_meals, faith):
        if 5 <= age <= 16:
            walk = 2 if age < 8 or (free_meals and age <= 10) else 3
            if school_rank == 1 and (miles > walk or route_safe is False or cannot_walk):
                return "free"
            if free_meals and age >= 11 and miles > 2:
                if school_rank <= 3 and miles <= 6:
                    return "free"
                if faith and miles <= 15:
                    return "free"
        return "paid seat" if 5 <= age <= 18 and miles > 2 else "no seat"
  rule.js: |
    function isFree(p) {
      if (p.age < 5 || p.age > 16) return false;
      if (p.school_rank === 1) {
        if (p.cannot_walk || p.route_safe === false) return true;
        if (p.miles > (p.age >= 8 ? 3 : 2)) return true;
      }
      if (!p.free_meals || p.miles <= 2) return false;
      if (p.age < 11) return p.school_rank === 1;
      const furthest = p.faith ? 15 : p.school_rank <= 3 ? 6 : 0;
      return p.miles <= furthest;
    }
    exports.rule = (p) => {
      if (isFree(p)) return "free";
      return p.age >= 5 && p.age <= 18 && p.miles > 2 ? "paid seat" : "no seat";
    };
planted:
  an unassessed route is read as not safe: [rule.py, "route_safe is False", "not route_safe"]
  the longer walk starts at 9: [rule.js, "p.age >= 8", "p.age > 8"]
  the faith limit is 12 miles: [rule.py, "miles <= 15", "miles <= 12"]
  a disability is ignored: [rule.js, "p.cannot_walk || ", ""]
  the third nearest school is left out: [rule.py, "school_rank <= 3", "school_rank < 3"]
other:
  the six mile limit overrides the faith limit:
    [rule.js, "p.faith ? 15 : p.school_rank <= 3 ? 6", "p.school_rank <= 3 ? 6 : p.faith ? 15"]
  a disability gives free travel to any school:
    [rule.py, "route_safe is False or cannot_walk):", "route_safe is False) or cannot_walk:"]
  younger pupils on free meals may choose among three schools:
    [rule.js, "return p.school_rank === 1;", "return p.school_rank <= 3 && p.miles <= 6;"]
  free meals replace the ordinary right for older pupils:
    - rule.py
    - "if school_rank == 1 and ("
    - "if not (free_meals and age >= 11) and school_rank == 1 and ("
  a spare seat uses the walking distance for the age:
    [rule.js, "&& p.miles > 2 ?", "&& p.miles > (p.age < 8 ? 2 : 3) ?"]
second: |
  def rule(age, miles, school_rank, route_safe, cannot_walk, free_meals, faith):
      if 5 <= age <= 16 and school_rank == 1:
          limit = 2 if age < 8 or (free_meals and age <= 10) else 3
          if miles > limit or route_safe is False or cannot_walk:
              return "free"
      if free_meals and 11 <= age <= 16:
          if (school_rank <= 3 and 2 < miles <= 6) or (faith and 2 < miles <= 15):
              return "free"
      return "paid seat" if 5 <= age <= 18 and miles > 2 else "no seat"
