"""Safari's engine, as WebKitGTK builds it. It has none of an iPad's touch or networking."""

import os
from contextlib import contextmanager

from selenium.common import exceptions
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import looks
from tests.support.processes import Process, free_port, is_listening, program
from tests.support.waiting import until

PACKAGES = "Debian's webkit2gtk-driver and xvfb"

# A frame can replace a control, and a control can be covered or disabled for a moment.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)

# WebDriver cannot ask for errors, and WebKit logs none while it is automated.
_WATCH = """document.documentElement.style.setProperty("--beat", "0ms");
const note = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
addEventListener("error", ({ message }) => note(message));
addEventListener("unhandledrejection", ({ reason }) => note(reason));"""

_CONTROL = r"""const [name, within] = arguments;
const wordsOf = (control) => control.ariaLabel
  ?? [...(control.querySelector(".told") ?? control).childNodes].map((n) => n.textContent)
    .join(" ");
return [...document.querySelectorAll(`${within} :is(a, button, label)`)].find((each) =>
  `${wordsOf(each)} `.replace(/\s+/g, " ").trimStart().startsWith(`${name} `)
  && each.checkVisibility({ visibilityProperty: true })
  && !each.matches(":disabled, [aria-disabled=true], [data-new], [data-new] *, [data-sent] *")
  && each.closest("dialog") === document.querySelector("dialog[open]"))"""


@contextmanager
def display(folder):
    """The name of an X display that nobody sees."""
    command = [program("Xvfb", PACKAGES), "-displayfd", 1, "-nolisten", "tcp"]
    with Process([*command, "-screen", 0, "1600x1200x24"], folder / "x.log", r"(?m)^\d+$") as x:
        yield f":{x.wait_until_ready()[0]}"


@contextmanager
def webkit(folder, display, size):
    """A browser with its own cookies. It needs a driver of its own, since each has one session."""
    port, options = free_port(), WebKitGTKOptions()
    command = [program("WebKitWebDriver", PACKAGES), "--host=127.0.0.1", f"--port={port}"]
    # This is how GTK asks pages for reduced motion.
    (folder / "gtk-3.0").mkdir(exist_ok=True)
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    env = {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
    # With no GPU, compositing is slow enough to drop sockets. Without it WebKit has no 3D, so a
    # card that can turn over is drawn face down. Take this out to look at the screens.
    env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
    with Process(command, folder / "webkit.log", "", env=os.environ | env):
        until(lambda: is_listening(port))
        with Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield Window(driver).resize(*size)


class Window:
    def __init__(self, driver):
        self.driver = driver

    @property
    def errors(self):
        """What its live pages have thrown. An error while one loads keeps it from going live."""
        return self.run("return sessionStorage.errors ?? ''").splitlines()

    def resize(self, width, height):
        """To that size inside its bars."""
        bars = self.run("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)
        self._wait(lambda: self.run("return [innerWidth, innerHeight]") == [width, height], "size")
        return self

    def open(self, url):
        self.driver.get(url)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def live(self):
        """Waits for its first frame. Scenes take no time from then on."""
        self.find("html[data-link=up]")
        self.run(_WATCH)
        return self

    def find(self, selector):
        return self._wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def press(self, *names, within="body"):
        """Clicks each control whose name begins with those words, as soon as it takes a click."""
        for name in names:
            self._wait(lambda name=name: self._click(name, within), name)

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        if text:
            field.send_keys(text)

    def says(self, selector, words):
        self._wait(lambda: words in self.text(selector), f"{words} in {selector}")

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def faults(self):
        limits = {"leastPx": 0, "margin": 0, "scrolls": False}
        return self.run(f"const survey = {looks.SURVEY}; return survey(arguments[0])", limits)

    def _click(self, name, within):
        if control := self.run(_CONTROL, name, within):
            control.click()
        return control

    def _wait(self, condition, what):
        waiting = WebDriverWait(self.driver, 30, poll_frequency=0.05, ignored_exceptions=NOT_YET)
        return waiting.until(lambda _: condition(), f"still waiting for {what}")
