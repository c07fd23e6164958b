source: |
  Sign-in protection for online banking

  When a customer tries to sign in, we look back through their earlier attempts and count the failures since the last successful one. Failures more than 60 minutes
  old are forgotten. A wrong password is one strike and a wrong one-time code is two. An attempt that timed out is neither a failure nor a success.

  Five strikes lock the account; on a trusted device it takes seven. Business accounts lock at five on any device.

  Short of a lock, we show an extra challenge if there are three or more strikes, or if the customer is abroad on a device we don't trust. When we can't tell where
  the customer is, we treat them as abroad.
contract: |
  inputs:
    account: {type: choice, choices: [personal, business]}
    trusted_device: {type: boolean}
    abroad: {type: boolean, may_be_unknown: true}
    attempts:
      type: list
      max_length: 8
      meaning: In any order. A failure in the same minute as a success is taken to have come before it.
      of:
        type: group
        fields:
          minutes_ago: {type: integer, min: 0, max: 90}
          result: {type: choice, choices: [success, wrong password, wrong code, timed out]}
  outputs:
    response: {type: choice, choices: [allow, challenge, lock]}
right:
  rule.py: |
    STRIKES = {"wrong password": 1, "wrong code": 2}


    def rule(account, trusted_device, abroad, attempts):
        successes = [a["minutes_ago"] for a in attempts if a["result"] == "success"]
        last_success = min(successes) if successes else float("inf")
        counted = [a for a in attempts if a["minutes_ago"] < last_success and a["minutes_ago"] <= 60]
        strikes = sum(STRIKES.get(a["result"], 0) for a in counted)
        limit = 7 if trusted_device and account == "personal" else 5
        if strikes >= limit:
            return "lock"
        if strikes >= 3 or (abroad is not False and not trusted_device):
            return "challenge"
        return "allow"
planted:
  a failure an hour old is forgotten: [rule.py, "<= 60", "< 60"]
  an unknown location is read as home: [rule.py, "abroad is not False", "abroad"]
  business accounts get seven on a trusted device: [rule.py, ' and account == "personal"', ""]
  a trusted device gets six: [rule.py, "7 if", "6 if"]
  abroad or untrusted is challenged: [rule.py, "(abroad is not False and not trusted_device)", "abroad is not False or not trusted_device"]
other:
  the oldest success is taken for the last: [rule.py, "min(successes)", "max(successes)"]
  a timeout is a strike: [rule.py, 'a["result"], 0)', 'a["result"], 1)']
  a timeout clears the count: [rule.py, 'a["result"] == "success"', 'a["result"] not in STRIKES']
  a trusted device is never challenged: [rule.py, "strikes >= 3 or (abroad is not False and not trusted_device)", "(strikes >= 3 or abroad is not False) and not trusted_device"]
  the challenge counts failures instead of strikes: [rule.py, "strikes >= 3", 'sum(a["result"] in STRIKES for a in counted) >= 3']
