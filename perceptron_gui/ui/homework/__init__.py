"""A class set on paper: a sheet for each student, and one key."""
