import gc
import os
import subprocess
from functools import partial

import pytest
from django.template.backends import jinja2
from django.test.signals import template_rendered
from hypothesis import HealthCheck, is_hypothesis_test, settings

from showrunner.audience import answers
from showrunner.background import health
from showrunner.lib import world
from showrunner.web import throttle
from tests.support.api import Api, InProcess
from tests.support.flushing import flush_past_the_triggers  # noqa: F401
from tests.support.servers import Server
from tests.tournaments.evenings import Evening

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOWEST_FOLDERS = ("browser", "cli", "engines", "faults", "secrecy", "web")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow kinds of test")


def pytest_collection_modifyitems(config, items):
    # The slowest folders run first, so that parallel workers finish together.
    items.sort(key=lambda item: item.path.parent.name not in SLOWEST_FOLDERS)
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    """A test that drives a browser or uses Hypothesis, or a database test that is marked `once`."""
    uses_database = "db" in item.fixturenames or item.get_closest_marker("django_db")
    # A database test has its @given inside it, since its fixtures are set up only once.
    is_given = is_hypothesis_test(item.function) or "given" in item.function.__code__.co_names
    is_long = uses_database and item.get_closest_marker("once")
    return "browser" in item.fixturenames or is_given or is_long


@pytest.fixture(scope="session", autouse=True)
def _quick_tests_start_no_process(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.config.option.quick:
            import ifaddr  # noqa: F401  (on Linux, importing it runs a process)

            patch.setattr(subprocess.Popen, "__init__", lambda *_, **__: pytest.skip("not quick"))
        yield


def pytest_collection_finish():
    """Imported objects are never freed, so the garbage collector need not scan them."""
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
    for each in vars(throttle).values():
        if isinstance(each, throttle.Throttle):
            each.clear()


@pytest.fixture(autouse=True)
def _answers_wait_for_no_others(monkeypatch):
    monkeypatch.setattr(answers, "BETWEEN_COMMITS_SECONDS", 0)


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
def evening(api):
    """Makes a seeded Blind Bid tournament of P1, P2 and so on, with its draw made."""
    return partial(Evening, api)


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
