"""The web server: the Mini App, its socket, and the replay service. docs/api.md lists the routes."""
