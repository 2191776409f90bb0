from django import forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext, gettext_lazy

from showrunner import accounts
from showrunner.web.forms import NameField, as_form_error


class HostForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    password = forms.CharField(
        label=gettext_lazy("Their password"),
        help_text=gettext_lazy("Leave it empty to get a link that signs them in once."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[validate_password],
        required=False,
        strip=False,
    )

    def clean_name(self) -> str:
        with as_form_error():
            name = accounts.account_name(self.cleaned_data["name"])
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(gettext("There is already a host with that name."))
        return name
