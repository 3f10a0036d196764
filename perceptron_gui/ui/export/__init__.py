"""Figures, animations and the table of all export formats."""
