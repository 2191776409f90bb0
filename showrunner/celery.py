"""The Celery application. Its messages carry ids and times only."""

import threading
from typing import Any

from celery import Celery
from celery.worker import WorkController, state
from django.conf import settings

# Celery's Django fix-up closes every connection after every task. `db.job` reuses them.
app = Celery("showrunner", fixups=[], include=["showrunner.background.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://localhost/",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_transport_options=(
        {"socket_timeout": 2, "socket_connect_timeout": 2}
        if settings.REDIS_URL
        else {"polling_interval": 0.05}
    ),
    task_default_queue="showrunner",
    task_ignore_result=True,
    # The sweep sends again whatever is still due, so nothing is worth waiting or retrying for.
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_prefetch_multiplier=0,
    # By default the timer sleeps up to a second, and a clock would be that late.
    worker_timer_precision=0.05,
)


def new_worker() -> Any:
    """Tasks are short, and solvers have their own processes, so one thread runs them all."""
    return WorkController(
        app=app, pool_cls="solo", without_gossip=True, without_mingle=True, without_heartbeat=True
    )


def stop_worker() -> None:
    """Stops after the current task. Celery would treat a KeyboardInterrupt as that task's error."""
    state.should_stop = 0


def start_worker_thread() -> None:
    threading.Thread(target=lambda: new_worker().start(), name="celery", daemon=True).start()
