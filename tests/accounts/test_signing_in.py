import io

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from tests.accounts.conftest import PASSWORD

pytestmark = pytest.mark.usefixtures("host")


def reset_password(*name):
    printed = io.StringIO()
    call_command("reset_password", *name, stdout=printed)
    return printed.getvalue().split()[-1]


@pytest.mark.parametrize("typed", ["Étoile Rose", "éTOILE rose", "  E\u0301toile   Rose "])
def test_a_name_matches_in_any_case_and_spacing(client, host, sign_in, typed):
    assert sign_in(typed).url == "/"
    assert get_user(client) == host


@pytest.mark.parametrize("attempt", [{"password": "wrong"}, {"name": "Nobody"}])
def test_a_wrong_name_and_a_wrong_password_get_the_same_words(client, sign_in, attempt):
    assert "do not match an account" in sign_in(**attempt).text
    assert get_user(client).is_anonymous


def test_guessing_is_stopped_however_the_name_is_capitalised(client, sign_in):
    for typed in ["étoile rose", "Étoile rose", "ÉTOILE ROSE", "étoile  Rose", "Étoile Rose"]:
        sign_in(typed, "wrong")

    response = sign_in()

    assert (response.status_code, "Try again in 15 minutes" in response.text) == (429, True)
    assert get_user(client).is_anonymous


def test_a_strangers_guesses_do_not_lock_the_gm_out(sign_in):
    guesses = [sign_in(password="wrong", REMOTE_ADDR="203.0.113.9").status_code for _ in range(5)]

    assert guesses == [200, 200, 200, 200, 429]
    assert sign_in().status_code == 302


def test_signing_out_takes_a_post(client, host, sign_in):
    sign_in()

    client.get("/account/sign-out")
    assert get_user(client) == host
    client.post("/account/sign-out")
    assert get_user(client).is_anonymous


def test_a_gm_changes_their_password_and_stays_signed_in(client, sign_in):
    sign_in()
    form = {"old_password": PASSWORD, "new_password1": "a bale of hay", "new_password2": "a bale of hay"}

    assert "Your password is changed" in client.post("/account/password", form, follow=True).text
    assert get_user(client).check_password("a bale of hay")


def test_a_password_change_needs_the_current_one(client, sign_in):
    sign_in()
    form = {"old_password": "wrong", "new_password1": "a bale of hay", "new_password2": "a bale of hay"}

    assert "entered incorrectly" in client.post("/account/password", form).text


def test_a_reset_gives_a_new_password_and_lifts_the_lockout(sign_in):
    for _ in range(5):
        sign_in(password="wrong")

    password = reset_password("étoile", "rose")

    assert sign_in().status_code == 200
    assert sign_in(password=password).status_code == 302


def test_a_reset_signs_out_every_device(client, sign_in):
    sign_in()

    reset_password("Étoile Rose")

    assert get_user(client).is_anonymous


def test_a_reset_for_an_unknown_name_lists_the_accounts():
    with pytest.raises(CommandError, match="Accounts: Étoile Rose"):
        reset_password("Nobody")
