"""Signing in, and the accounts of the owner, organisers and judges."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from clubsite.club.models import Account

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("The login or the password is wrong. An organiser can set you a new password.")
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("Login")


def new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=256,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
        help_text=_("At least 8 characters, and not a common one."),
    )


class AccountForm(forms.ModelForm[Account]):
    class Meta:
        model = Account
        fields = ["username"]
        labels = {"username": _("Login")}
        help_texts = {"username": _("One word, in any alphabet. Capitals do not matter.")}
        widgets = {"username": forms.TextInput(AS_TYPED | {"autocomplete": "username"})}

    def save(self, commit: bool = True) -> Account:
        if password := self.cleaned_data.get("new_password"):
            self.instance.set_password(password)
        return super().save(commit)


class OwnerForm(AccountForm):
    new_password = new_password_field(_("Password"))
    repeated = forms.CharField(
        label=_("The password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any = None) -> None:
        owner = Account(role=Account.Role.ORGANISER, is_staff=True, is_superuser=True)
        super().__init__(data, instance=owner)

    def clean_repeated(self) -> str:
        repeated: str = self.cleaned_data["repeated"]
        if self.cleaned_data.get("new_password", repeated) != repeated:
            raise ValidationError(_("The two passwords differ."))
        return repeated
