"""How a scene is shown and handled. The window, the presenter and the exports share all of it."""
