"""Labelled points, and ways to make and transform them."""
