"""Pages, the API and sockets. All of them reach a match only through `stages`."""
