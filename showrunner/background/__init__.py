"""What runs with no request: Celery's tasks, their sweep, the heartbeat and the relay."""
