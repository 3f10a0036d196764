"""The answers of the Why tab, in words and with the run's own numbers."""
