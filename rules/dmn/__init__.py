"""DMN models, read and compiled to the expression tree."""
