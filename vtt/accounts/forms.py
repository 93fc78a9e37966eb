from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from vtt.accounts.names import find_account, tidy

LONGEST_NAME = 60


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        account = find_account(typed)
        return account.username if account else typed

    def get_invalid_login_error(self) -> forms.ValidationError:
        return forms.ValidationError("That name and password do not match an account.")


class NewAccountForm(forms.Form):
    username = forms.CharField(error_messages={"required": "Type a name."})
    password = forms.CharField(strip=False, validators=[validate_password])
    password_again = forms.CharField(strip=False)

    def clean_username(self) -> str:
        name = tidy(self.cleaned_data["username"])
        if len(name) > LONGEST_NAME:
            raise forms.ValidationError(f"A name can have {LONGEST_NAME} characters at most.")
        if find_account(name):
            raise forms.ValidationError("Another GM has that name. Choose a different one.")
        return name

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if {"password", "password_again"} <= typed.keys() and typed["password"] != typed["password_again"]:
            self.add_error("password_again", "The two passwords are different.")
        return typed
