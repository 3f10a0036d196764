"""Forms and tables. They read the session when refreshed, and call it when used."""
