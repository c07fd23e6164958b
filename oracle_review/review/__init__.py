"""Reviews, rulings, and the queue. Only this app puts a proposal in force."""
