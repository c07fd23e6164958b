source: |
  Class G. Buildings in the garden of a house

  G.1 The erection of an outbuilding within the grounds of a dwelling is permitted without an application, subject to
  paragraphs G.2 to G.4.

  G.2 It is not permitted if (a) the dwelling is a flat or a maisonette; (b) the dwelling is listed; (c) any part would
  stand in front of the house; or (d) the new building, together with those already there, would cover more than half
  of the garden.

  G.3 Its height shall not exceed (a) 2.5 metres, if it is within 2 metres of a boundary, whatever its roof; (b) in any
  other case, 4 metres with a dual-pitched roof or 3 metres with any other roof. A building exactly 2 metres from a
  boundary is within 2 metres of it.

  G.4 In a conservation area it is not permitted at the side of the house, nor with a floor area over 20 square metres.
contract: |
  inputs:
    dwelling: {type: choice, choices: [detached, semi-detached, terraced, bungalow, flat, maisonette]}
    listed: {type: boolean}
    conservation_area: {type: boolean}
    position: {type: choice, choices: [rear, side, front]}
    roof: {type: choice, choices: [dual-pitched, mono-pitched, flat]}
    height: {type: number, min: 1.5, max: 5, places: 2, unit: m}
    to_boundary: {type: number, min: 0, max: 15, places: 1, unit: m}
    floor_area: {type: integer, min: 2, max: 60, unit: m2}
    already_covered: {type: integer, min: 0, max: 100, unit: m2, label: Area of buildings already in the garden}
    garden_area: {type: integer, min: 20, max: 600, unit: m2}
  accepts: floor_area + already_covered <= garden_area
  outputs:
    permitted: {type: boolean}
right:
  rule.py: |
    def height_limit(roof, to_boundary):
        if to_boundary <= 2:
            return 2.5
        return 4 if roof == "dual-pitched" else 3


    def rule(dwelling, listed, conservation_area, position, roof, height, to_boundary, floor_area,
             already_covered, garden_area):
        if dwelling in ("flat", "maisonette") or listed:
            return False
        if position == "front":
            return False
        if floor_area + already_covered > garden_area / 2:
            return False
        if conservation_area and (position == "side" or floor_area > 20):
            return False
        return height <= height_limit(roof, to_boundary)
planted:
  two metres away is not near the boundary: [rule.py, "to_boundary <= 2", "to_boundary < 2"]
  a listed house is allowed one: [rule.py, " or listed:", ":"]
  a conservation area bars only large side buildings: [rule.py, '"side" or floor_area', '"side" and floor_area']
  the conservation limit is 30 square metres: [rule.py, "floor_area > 20", "floor_area > 30"]
  exactly half the garden is too much: [rule.py, "> garden_area / 2", ">= garden_area / 2"]
other:
  any pitched roof may reach four metres: [rule.py, 'roof == "dual-pitched"', '"pitched" in roof']
  a dual pitch is tested before the boundary:
    - rule.py
    - "    if to_boundary <= 2:\n"
    - "    if roof == \"dual-pitched\":\n        return 4\n    if to_boundary <= 2:\n"
    - 'return 4 if roof == "dual-pitched" else 3'
    - return 3
  the half is taken of the open ground that remains:
    - rule.py
    - floor_area + already_covered > garden_area / 2
    - floor_area > (garden_area - already_covered) / 2
  the conservation paragraph replaces the height limits:
    - rule.py
    - "if conservation_area and (position == \"side\" or floor_area > 20):\n        return False"
    - "if conservation_area:\n        return position != \"side\" and floor_area <= 20"
  the size limit binds outside conservation areas:
    [rule.py, '(position == "side" or floor_area > 20)', 'position == "side" or floor_area > 20']
