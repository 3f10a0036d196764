"""Whether a line can separate the points, why not, and how well."""
