"""Working by hand: a run step by step, and two quick kinds of question."""
