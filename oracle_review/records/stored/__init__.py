"""The records of a state oracle: their forms, their pages, and the questions that they raise."""
