"""The picture that a replay's link previews as, and the canvas on which each game paints its part."""
