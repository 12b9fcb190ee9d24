"""Running the app: the server, what it takes in, and where each request is worked on."""
