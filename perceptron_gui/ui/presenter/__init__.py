"""Giving a lecture: the slide in the hall, the speaker's console, the pen and the keys."""
