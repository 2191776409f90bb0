"""The forms for a season's settings and its finale."""

from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext, gettext_lazy

from showrunner.seasons.results import Calendar
from showrunner.seasons.running import Settings
from showrunner.seasons.view import Line
from showrunner.tournaments.knockout.bracket import FEWEST, MOST
from showrunner.web.forms import NameField
from showrunner.web.tournaments.forms import StagesForm, free_stages


class SeasonForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    best_evenings = forms.IntegerField(
        label=gettext_lazy("Evenings that count for each person"),
        help_text=gettext_lazy(
            "Their best ones, so that missing a few costs nothing. Leave it empty to count all."
        ),
        min_value=1,
        max_value=999,
        required=False,
    )
    is_running = forms.BooleanField(
        label=gettext_lazy("Running"),
        help_text=gettext_lazy("Tonight and every later evening count. Untick it to finish."),
        required=False,
    )

    def __init__(self, data: Any, calendar: Calendar, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial | {"runs_from": calendar.tonight})
        name = gettext("Evening %(n)s: %(date)s")
        closed = [
            (n, name % {"n": n, "date": formats.date_format(timezone.localtime(began))})
            for n, began in reversed(calendar.dates.items())
        ]
        self.fields["evenings"] = forms.TypedMultipleChoiceField(
            choices=[(calendar.tonight, gettext("Tonight")), *closed],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["runs_from"] = forms.IntegerField(
            min_value=1, max_value=calendar.tonight, widget=forms.HiddenInput
        )

    def settings(self) -> Settings:
        return Settings(**self.cleaned_data)


class FinaleForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    stage = forms.ModelChoiceField(
        free_stages(),
        label=gettext_lazy("Stage"),
        empty_label=gettext_lazy("Choose it later"),
        required=False,
    )
    own_phones = StagesForm.base_fields["own_phones"]

    def __init__(self, data: Any, lines: list[Line], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self._lines = lines
        self.fields["entrants"] = forms.TypedMultipleChoiceField(
            choices=[(each.contestant.id, each.contestant.name) for each in lines],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": gettext("The standings have just changed.")},
        )

    def clean_entrants(self) -> list[Line]:
        """In the order of the standings, which seeds them."""
        ticked = [e for e in self._lines if e.contestant.id in self.cleaned_data["entrants"]]
        if not FEWEST <= len(ticked) <= MOST:
            message = gettext("A tournament takes from 2 to 128 entrants, and you ticked %(n)s.")
            raise forms.ValidationError(message % {"n": len(ticked)})
        return ticked
