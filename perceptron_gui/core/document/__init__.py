"""What a user makes and saves."""
