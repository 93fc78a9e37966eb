import io

import pytest
from django.core.management import CommandError, call_command

from vtt.campaigns.models import Seat


@pytest.fixture
def archive(stage, tmp_path):
    file = tmp_path / "campaign.paddock.zip"
    call_command("export", str(stage.campaign), file, stdout=io.StringIO())
    return file


def test_the_named_gm_owns_what_is_imported(archive, django_user_model):
    account = django_user_model.objects.create_user("Étoile Rose")

    call_command("import", archive, gm="éTOILE  rose", stdout=io.StringIO())

    assert Seat.objects.get(account=account.pk).owner


def test_an_unknown_gm_is_answered_with_the_accounts(archive, django_user_model):
    django_user_model.objects.create_user("Étoile Rose")

    with pytest.raises(CommandError, match=r"No GM is called “Nobody”.*Étoile Rose"):
        call_command("import", archive, gm="Nobody")
