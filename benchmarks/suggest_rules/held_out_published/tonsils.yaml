source: |
  # Clinical Commissioning Guideline ENT/02: Tonsillectomy

  **Category:** Criteria-based access  
  **Applies to:** Children and adults registered in the Wendmoor area

  ## Recommendations

  **R1.** Tonsillectomy is recommended for recurrent acute tonsillitis where, at the date of referral, there have been:

  * seven or more qualifying episodes in the preceding year; **OR**
  * four or more in *each* of the preceding two years. *(Grade B)*

  **R2.** An episode qualifies only if it was documented by a clinician at the time **AND** either:

  * prevented attendance at work or school for at least three days; or
  * required admission to hospital.

  Self-reported episodes should not be counted. An episode of peritonsillar abscess (quinsy) counts as tonsillitis for
  this purpose.

  **R3.** Tonsillectomy is also recommended after a second documented quinsy, however long ago the first and whether or
  not R2 is met. *(Grade C)*

  **R4.** In children (<16 yrs) it is recommended for obstructive sleep apnoea with an apnoea–hypopnoea index of ≥5
  events/h on a sleep study. *(Grade B)*

  ## Good practice points

  ✓ Patients who meet the criteria but are under 3 years of age, or weigh less than 15 kg, should be listed at the
  tertiary centre rather than locally.

  ✓ A "year" is 365 days; an episode that began exactly 365 days before referral falls in the preceding year.
contract: |
  inputs:
    age_months: {type: integer, min: 12, max: 1080}
    weight_g: {type: integer, min: 7000, max: 180000}
    ahi: {type: number, min: 0, max: 80, places: 1, may_be_none: true, label: Latest sleep study result}
    referral_source: {type: choice, choices: [GP, ED, CONSULTANT]}
    encounters:
      type: list
      max_length: 12
      of:
        type: group
        fields:
          days_before_referral: {type: integer, min: 0, max: 1100}
          dx: {type: choice, choices: [TONSILLITIS, QUINSY]}
          recorded_by: {type: choice, choices: [GP, NURSE, HOSPITAL, PATIENT]}
          days_absent: {type: integer, min: 0, max: 14}
          admitted: {type: boolean}
  outputs:
    outcome: {type: choice, choices: [NOT_MET, LIST_LOCAL, LIST_TERTIARY]}
right:
  rule.js: |
    exports.rule = ({ age_months, weight_g, ahi, encounters }) => {
      const documented = encounters.filter((e) => e.recorded_by !== "PATIENT");
      const qualifying = documented.filter((e) => e.days_absent >= 3 || e.admitted);
      const lastYear = qualifying.filter((e) => e.days_before_referral <= 365).length;
      const twoYears = qualifying.filter((e) => e.days_before_referral <= 730).length;
      const recurrent = lastYear >= 7 || (lastYear >= 4 && twoYears - lastYear >= 4);
      const quinsies = documented.filter((e) => e.dx === "QUINSY").length;
      const apnoea = age_months < 192 && ahi !== null && ahi >= 5;
      if (!(recurrent || quinsies >= 2 || apnoea)) return "NOT_MET";
      return age_months < 36 || weight_g < 15000 ? "LIST_TERTIARY" : "LIST_LOCAL";
    };
planted:
  15 kg goes to the tertiary centre: [rule.js, "< 15000", "<= 15000"]
  the tertiary centre needs both: [rule.js, "< 36 ||", "< 36 &&"]
  a child is under 18: [rule.js, "< 192", "< 216"]
  admission does not qualify an episode: [rule.js, " || e.admitted", ""]
  seven episodes are not enough: [rule.js, "lastYear >= 7", "lastYear > 7"]
other:
  eight in two years are enough: [rule.js, "(lastYear >= 4 && twoYears - lastYear >= 4)", "twoYears >= 8"]
  quinsies must be qualifying episodes: [rule.js, "quinsies = documented", "quinsies = qualifying"]
  self-reported quinsies count: [rule.js, "quinsies = documented", "quinsies = encounters"]
  old quinsies lapse: [rule.js, '=== "QUINSY"', '=== "QUINSY" && e.days_before_referral <= 730']
  a nurse is not a clinician: [rule.js, 'e.recorded_by !== "PATIENT"', '["GP", "HOSPITAL"].includes(e.recorded_by)']
