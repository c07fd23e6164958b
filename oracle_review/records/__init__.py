"""Everything that is reviewed, the contract and the policy included."""
