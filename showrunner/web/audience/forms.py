from django import forms
from django.utils.translation import gettext_lazy

from showrunner.stages.audience import LONGEST_WIFI_NAME, LONGEST_WIFI_PASSWORD

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class WifiForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Wi-Fi name"),
        max_length=LONGEST_WIFI_NAME,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    password = forms.CharField(
        label=gettext_lazy("Wi-Fi password"),
        max_length=LONGEST_WIFI_PASSWORD,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
