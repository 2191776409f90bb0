"""What the host's forms share. The engine does the checking, and these show its refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext

from games.options import Choice, Clock, Flag, Option
from games.refusals import Refusal, Unknown
from showrunner.engine.fields import read_name
from showrunner.lib.i18n import say
from showrunner.web import bodies


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(say(refusal.message)) from None


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal becomes a notice on the page that follows, which keeps what was typed."""
    try:
        yield
    except Unknown:
        raise
    except Refusal as refusal:
        messages.error(request, say(refusal.message))


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}), **options)

    def clean(self, value: Any) -> str:
        if not self.required and not (value or "").strip():
            return ""
        with as_form_error():
            return read_name(value or "", f"“{self.label}”")


class NumberField(forms.Field):
    """An option that is a number. Left empty, a clock is off."""

    def __init__(self, option: Option) -> None:
        super().__init__(label=say(option.label), help_text=say(option.help), required=False)
        self.option = replace(option, name=f"“{self.label}”")
        if isinstance(option, Choice):
            self.widget = forms.Select(choices=[(each, each) for each in option.choices])
            return
        self.widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        if isinstance(option, Clock):
            self.widget.attrs["placeholder"] = gettext("Off")
            if option.needs_two_tablets:
                self.widget.attrs["data-between-tablets"] = option.default

    def clean(self, value: Any) -> Any:
        number = bodies.number(value) if value and value.strip() else None
        with as_form_error():
            self.option.store(number)
        return number


def field_for(option: Option) -> forms.Field:
    if isinstance(option, Flag):
        label, help_text = say(option.label), say(option.help)
        return forms.BooleanField(label=label, help_text=help_text, required=False)
    return NumberField(option)
