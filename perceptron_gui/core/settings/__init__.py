"""What a user can choose about a run, declared and checked once."""
