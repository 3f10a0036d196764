"""Arrays, exact arithmetic, and numbers as people type and read them."""
