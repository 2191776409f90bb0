"""The screens of a show, opened as their users open them."""

from urllib.parse import urlsplit

from tests.support.guests import listed

HOST_NAME = "show.test"

LAPTOP, TABLET, PROJECTOR = (1366, 768), (1024, 768), (1280, 720)
# What is left inside the browser's bars: a narrow Android's width by a small iPhone's height.
PHONE, SIDEWAYS_PHONE = (360, 553), (667, 320)

# How Chromium and htmx log a request that is refused, lost, timed out or replaced by a newer one.
NETWORK_NEWS = (
    *("Failed to load", "WebSocket", "Response Status"),
    *("htmx:afterRequest", "htmx:sendAbort", "htmx:sendError", "htmx:timeout"),
)


class Screens:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.origin = f"http://{HOST_NAME}:{server.port}"
        self.problems = []
        self._contexts = []

    def __enter__(self):
        return self

    def __exit__(self, error, *rest):
        for context in self._contexts:
            context.close()
        assert error or not self.problems, self.problems

    def device(self, size=TABLET, *, has_sound=False, **options):
        """A browser of its own, with its own cookies.

        One with reduced motion is also mute unless it `has_sound`: idle audio takes 5% of a core.
        """
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, base_url=self.origin, **options)
        if options.get("reduced_motion") == "reduce" and not has_sound:
            context.add_init_script("delete window.AudioContext")
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("console", self._check_message)
        context.on("request", self._check_request)
        self._contexts.append(context)
        return context

    def laptop(self, size=LAPTOP, **options):
        """A browser in which a host is signed in."""
        context = self.device(size, **options)
        context.add_cookies([{**_host_cookie(self.server), "url": self.origin}])
        return context

    def open(self, context, link):
        page = context.new_page()
        page.goto(urlsplit(link)._replace(scheme="", netloc="").geturl())
        return page

    def console(self, stage, size=LAPTOP, **options):
        return live(self.open(self.laptop(size, **options), stage.links["host"]))

    def tablet(self, stage, role, size=TABLET, context=None, **options):
        link = stage.do("host", "invite", role=role)["link"]
        page = self.open(context or self.device(size, **options), link)
        page.get_by_role("button", name="Take this seat").click()
        return live(page)

    def overlay(self, stage, role="house", size=PROJECTOR, query="", **options):
        link = stage.links[role] + (f"?{query}" if query else "")
        return live(self.open(self.device(size, **options), link))

    def guest(self, stage, name, size=PHONE, link=None, **options):
        phone = self.device(size, is_mobile=True, has_touch=True, **options)
        page = self.open(phone, link or listed(stage)["link"])
        page.get_by_role("textbox").fill(name)
        page.get_by_role("button").tap()
        return live(page)

    def _check_message(self, message):
        is_network = message.text.startswith(NETWORK_NEWS)
        is_missing_file = "/static/" in message.location.get("url", "") and "404" in message.text
        if message.type == "error" and (is_missing_file or not is_network):
            self.problems.append(f"{message.text} at {message.location.get('url')}")

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in (HOST_NAME, "127.0.0.1"):
            self.problems.append(f"a request to {request.url}")


def module(name):
    """Script that gives the very copy of that module which the page has loaded."""
    return f"import(new URL('../{name}', document.querySelector('[rel=icon]').href))"


def live(page):
    page.wait_for_selector("html[data-link=up]", state="attached")
    return page


def _host_cookie(server):
    cookie = next(each for each in server.host.jar if each.name.startswith("showrunner_host"))
    return {"name": cookie.name, "value": cookie.value}
