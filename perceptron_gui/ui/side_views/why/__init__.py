"""The answers of the Why tab. Each is a side view: one picture, and a few sentences."""
