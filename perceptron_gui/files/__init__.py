"""Tables, documents, written exports and bundled resources: no Qt."""
