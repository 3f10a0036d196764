"""A scene as an audience sees it: on the projector, in a thumbnail, and in an export."""
