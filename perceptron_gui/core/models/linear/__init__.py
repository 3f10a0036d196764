"""The linear model: its classifier, and the three learners that apply a rule to it."""
