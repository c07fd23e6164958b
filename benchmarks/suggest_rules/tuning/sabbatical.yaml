source: |
  Ordinance XII: Study leave

  A member of academic staff holding a research or a combined contract accrues one term of study leave for every six terms of qualifying
  service since appointment or, if later, since their last study leave. Terms of unpaid leave are not qualifying service. Each term spent as
  head of department is counted twice. Staff on teaching contracts accrue leave on the same footing, but at one term for every nine.

  No leave shall be granted to a member whose appointment is for less than 0.4 of full time, or whose report on a previous study leave is
  outstanding. No more than three terms shall be granted at once, or two to a member still on probation.

  A member on a fixed-term contract must have at least two terms left to serve after returning, and the grant shall be shortened as needed.
contract: |
  inputs:
    post: {type: choice, choices: [research, combined, teaching]}
    terms: {type: integer, min: 0, max: 30, meaning: "All terms since appointment or the last study leave, including those unpaid or as head."}
    unpaid_terms: {type: integer, min: 0, max: 6}
    terms_as_head: {type: integer, min: 0, max: 9}
    fraction: {type: number, min: 0.1, max: 1, places: 1, label: Fraction of full time}
    report_outstanding: {type: boolean}
    probation: {type: boolean}
    terms_left: {type: integer, min: 0, max: 15, may_be_none: true, label: Terms left on a fixed-term contract}
  accepts: unpaid_terms + terms_as_head <= terms
  outputs:
    terms_granted: {type: integer}
right:
  rule.py: |
    def rule(post, terms, unpaid_terms, terms_as_head, fraction, report_outstanding, probation, terms_left):
        if fraction < 0.4 or report_outstanding:
            return 0
        service = terms - unpaid_terms + terms_as_head
        earned = service // (9 if post == "teaching" else 6)
        granted = min(earned, 2 if probation else 3)
        if terms_left is not None:
            granted = min(granted, max(terms_left - 2, 0))
        return granted
planted:
  a fraction of 0.4 is too small: [rule.py, "< 0.4", "<= 0.4"]
  teaching staff accrue at one in eight: [rule.py, "9 if", "8 if"]
  unpaid terms qualify: [rule.py, " - unpaid_terms", ""]
  accrual is rounded to the nearest term: [rule.py, 'service // (9 if post == "teaching" else 6)', 'round(service / (9 if post == "teaching" else 6))']
  probation makes no difference: [rule.py, "2 if probation else 3", "3"]
other:
  terms as head count three times: [rule.py, "+ terms_as_head", "+ 2 * terms_as_head"]
  a short contract gets nothing instead of less: [rule.py, "is not None:\n        granted = min(granted, max(terms_left - 2, 0))", "is not None and terms_left - granted < 2:\n        return 0"]
  no terms left is taken for permanent: [rule.py, "terms_left is not None", "terms_left"]
  only probationers have a cap: [rule.py, "min(earned, 2 if probation else 3)", "min(earned, 2) if probation else earned"]
  combined posts accrue like teaching: [rule.py, '9 if post == "teaching" else 6', '6 if post == "research" else 9']
