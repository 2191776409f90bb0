import gc
import os

import pytest
from django.template.backends import jinja2
from django.test.signals import template_rendered
from hypothesis import HealthCheck, settings

from showrunner.background import health
from showrunner.lib import world
from showrunner.web import throttle
from tests.support.api import Api, InProcess
from tests.support.flushing import flush_past_the_triggers  # noqa: F401
from tests.support.servers import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

QUICK = ("engine", "games", "roster", "studio", "tournaments")


def pytest_collection_modifyitems(items):
    """The quick folders come last, so that parallel workers finish together."""
    items.sort(key=lambda item: any(folder in item.nodeid.split("/") for folder in QUICK))


def pytest_collection_finish():
    """What the imports made lives for good, and the collector need not walk it in every test."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped under CI=true: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _fresh_limits():
    for each in (throttle.actions, throttle.codes, throttle.passwords, throttle.wrong_keys):
        each.clear()


@pytest.fixture(autouse=True)
def _steady_worker(monkeypatch):
    """This process has no worker, which consoles would start to report after a few seconds."""
    monkeypatch.setattr(health, "worker_is_alive", lambda: True)


@pytest.fixture(autouse=True)
def _pages_keep_their_context(monkeypatch):
    """The test client fills in `response.context` only for Django's own templates."""
    render = jinja2.Template.render

    def announced(template, context=None, request=None):
        context = {} if context is None else context
        page = render(template, context, request)
        template_rendered.send(template, template=template, context=context)
        return page

    monkeypatch.setattr(jinja2.Template, "render", announced)


class Time:
    def __init__(self):
        self.ms = 1_800_000_000_000

    def passes(self, seconds):
        self.ms += round(seconds * 1000)


@pytest.fixture
def time(monkeypatch):
    """Stops this process's clock. Move it with `time.passes(seconds)`."""
    stopped = Time()
    monkeypatch.setattr(world, "now", lambda: stopped.ms)
    return stopped


@pytest.fixture
def api(db):
    """The API, in this process. No clock or bot runs unless the test runs it."""
    from showrunner import accounts

    return Api(InProcess(), accounts.new_token(accounts.named("host")))


@pytest.fixture
def stage(api):
    return api.stage()


@pytest.fixture
def console(client, db):
    """Django's test client, signed in as a host."""
    from showrunner import accounts

    client.force_login(accounts.named("host"))
    return client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, shared by tests that leave it running. Each makes its own stages."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
