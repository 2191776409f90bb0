"""ASGI middleware: what happens to a request on the event loop, before Django has it."""
