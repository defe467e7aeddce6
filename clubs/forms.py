from collections.abc import Callable
from typing import Any, TypeVar

from django import forms

from clubs.errors import Invalid
from clubs.membership import time_zones
from clubs.models import Member
from clubs.text import NAME_LENGTH

T = TypeVar("T")


class Form(forms.Form):
    template_name = "parts/form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def attempt(self, work: Callable[..., T]) -> T | None:
        """Call `work` with the cleaned fields. If it objects to one, the form shows that like any other error."""
        if not self.is_valid():
            return None
        try:
            return work(**self.cleaned_data)
        except Invalid as invalid:
            for field, messages in invalid.fields.items():
                for message in messages:
                    self.add_error(field if field in self.fields else None, message)
            return None


def _name(label: str, help_text: str = "", autocomplete: str = "off") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=NAME_LENGTH, help_text=help_text, widget=widget)


def _password(label: str, *, new: bool, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        required=required,
        max_length=1000,
        help_text="Eight characters or more." if new else "",
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}, render_value=new),
    )


def _time_zone() -> forms.ChoiceField:
    widget = forms.Select({"data-time-zone": ""})
    return forms.ChoiceField(choices=lambda: [(zone, zone) for zone in time_zones()], initial="UTC", widget=widget)


class SignInForm(Form):
    name = _name("Your name", autocomplete="username")
    password = _password("Password", new=False)


class RegisterForm(Form):
    name = _name("Your name", "The club sees it, and you sign in with it.", "username")
    password = _password("Choose a password", new=True)


class SetupForm(RegisterForm):
    club = _name("Club name")
    time_zone = _time_zone()


class ClubForm(Form):
    name = _name("Club name")
    time_zone = _time_zone()


class NewPasswordForm(Form):
    password = _password("New password", new=True)


class ChangePasswordForm(Form):
    old_password = _password("Current password", new=False, required=False)
    new_password = _password("New password", new=True)


class EmailForm(Form):
    email = forms.EmailField(label="E-mail (optional)", required=False, max_length=254)


class NameForm(Form):
    name = _name("Name")


class MemberForm(NameForm):
    role = forms.ChoiceField(choices=Member.Role.choices)
    active = forms.BooleanField(label="In the club (untick to remove them; their history stays)", required=False)
