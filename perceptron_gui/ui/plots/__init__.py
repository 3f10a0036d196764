"""Things that draw and emit plain signals. They know no session, so exports and presenting reuse them."""
