"""Guests: by the API, and as a phone with no browser."""

import re
from urllib.parse import urlencode, urlsplit

from tests.support.api import OverHttp
from tests.support.sockets import Visitor


class Guest:
    """Their name is also their role in `stage.view`, `send` and `do`."""

    def __init__(self, stage, name):
        made = join(stage, name).ok(201)
        self.stage, self.name, self.id, self.key = stage, name, made["id"], made["key"]
        stage.keys[name] = self.key

    def view(self):
        return self.stage.view(self.name)

    @property
    def points(self):
        return self.view()["guest"]["points"]

    def send(self, answer, question=None, **fields):
        question = question or self.view()["audience"]["question"]["id"]
        return self.stage.send(self.name, "predict", question=question, answer=answer, **fields)

    def says(self, answer, **fields):
        return self.send(answer, **fields).ok()


def join(stage, name, role="house"):
    return stage.api.send("POST", f"stages/{stage.id}/guests", {"name": name}, stage.keys[role])


def welcome(stage, *names):
    """Opens the stage to guests, and has these join."""
    stage.do("host", "audience")
    return [Guest(stage, name) for name in names]


def listed(stage):
    return stage.api.send("GET", f"stages/{stage.id}/guests").ok()


class Phone(Visitor):
    def join(self, link, name):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(link))[1]
        self.open(link, {"csrfmiddlewaretoken": token, "name": name})
        self.headers = {"Cookie": self.cookie_for(self.url), "X-CSRFToken": token}
        return self

    def predict(self, question, answer):
        headers = {**self.headers, "Content-Type": "application/x-www-form-urlencoded"}
        path, form = urlsplit(self.url).path, urlencode({"question": question, "answer": answer})
        return OverHttp(self.url)("POST", f"{path}actions/predict", headers, form).status
