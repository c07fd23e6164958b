source: |
  # Staff Handbook, Section F: Leave and Time Off

  ## F12 Career Break Scheme

  | Policy owner | Approved | Next review |
  |---|---|---|
  | Human Resources | Staffing Committee, 14/05/2024 | 05/2027 |

  **F12.1 Eligibility.** Staff on open-ended contracts may apply for an unpaid career break provided that they:

  i. will have completed three years' continuous service by the first day of the break (one year, where the break is to
  care for a child or dependent adult);

  ii. are not subject to a live written or final written warning; and

  iii. have not returned from a previous career break in the five years before that day. A return exactly five years
  before is disregarded.

  **F12.2 Length.** A break shall last not less than three months and not more than two years. Breaks for full-time
  study may last up to three years.

  **F12.3 Approval.** Applications which satisfy F12.1–F12.2 are approved by the Head of Department, except that the
  following must be referred to the Director of HR:

  i. applications from staff at Grade 8 or above;

  ii. breaks of over 12 months; and

  iii. applications made with less than twelve weeks' notice (*this does not apply to carers' breaks under F12.1(i)*).

  All other applications will be declined. See also F9 (Parental Leave) and Appendix 3.
contract: |
  inputs:
    contractType: {type: choice, choices: [OPEN, FIXED, HOURLY]}
    gradeCode: {type: choice, choices: ["2", "3", "4", "5", "6", "7", "8", "9", "10", "11"]}
    continuousServiceDate: {type: date, min: 2005-01-01, max: 2026-12-31}
    submittedDate: {type: date, min: 2026-01-01, max: 2026-12-31}
    leaveStartDate: {type: date, min: 2026-01-01, max: 2027-12-31}
    durationMonths: {type: integer, min: 1, max: 60}
    reasonCode: {type: choice, choices: [CHILDCARE, ADULT_CARE, FT_STUDY, PT_STUDY, TRAVEL, OTHER]}
    activeSanction: {type: choice, choices: [VERBAL, WRITTEN, FINAL], may_be_none: true}
    lastBreakReturnDate: {type: date, min: 2010-01-01, max: 2025-12-31, may_be_none: true}
  accepts: continuousServiceDate <= submittedDate and submittedDate <= leaveStartDate
  outputs:
    route: {type: choice, choices: [DECLINE, HOD, HR_DIRECTOR]}
right:
  rule.js: |
    const yearsAfter = (iso, years) => `${Number(iso.slice(0, 4)) + years}${iso.slice(4)}`;

    exports.rule = (a) => {
      const carer = a.reasonCode === "CHILDCARE" || a.reasonCode === "ADULT_CARE";
      if (a.contractType !== "OPEN") return "DECLINE";
      if (yearsAfter(a.continuousServiceDate, carer ? 1 : 3) > a.leaveStartDate) return "DECLINE";
      if (a.activeSanction === "WRITTEN" || a.activeSanction === "FINAL") return "DECLINE";
      if (a.lastBreakReturnDate !== null && yearsAfter(a.lastBreakReturnDate, 5) > a.leaveStartDate) return "DECLINE";
      const longest = a.reasonCode === "FT_STUDY" ? 36 : 24;
      if (a.durationMonths < 3 || a.durationMonths > longest) return "DECLINE";
      const notice = (Date.parse(a.leaveStartDate) - Date.parse(a.submittedDate)) / 86400000;
      const late = notice < 84 && !carer;
      return Number(a.gradeCode) >= 8 || a.durationMonths > 12 || late ? "HR_DIRECTOR" : "HOD";
    };
planted:
  grades are compared as text: [rule.js, "Number(a.gradeCode) >= 8", 'a.gradeCode >= "8"']
  twelve months is referred: [rule.js, "> 12", ">= 12"]
  carers must give notice: [rule.js, " && !carer", ""]
  the gap between breaks is three years: [rule.js, "ReturnDate, 5)", "ReturnDate, 3)"]
  the anniversary itself is too soon: [rule.js, "1 : 3) >", "1 : 3) >="]
other:
  service is counted to the application: [rule.js, "1 : 3) > a.leaveStartDate", "1 : 3) > a.submittedDate"]
  any warning bars a break: [rule.js, 'a.activeSanction === "WRITTEN" || a.activeSanction === "FINAL"', "a.activeSanction !== null"]
  part-time study may last three years: [rule.js, 'a.reasonCode === "FT_STUDY"', 'a.reasonCode.endsWith("STUDY")']
  twelve weeks is ninety days: [rule.js, "< 84", "< 90"]
  carers are never referred: [rule.js, "  const notice", "  if (carer) return \"HOD\";\n  const notice"]
