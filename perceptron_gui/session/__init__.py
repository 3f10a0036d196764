"""The open document, undo, playback and sliced work: no widgets."""
