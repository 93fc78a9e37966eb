import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

INVITATION_LIFE = timedelta(days=7)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class AccountInvitation(models.Model):
    """A link that makes one GM account, and is deleted as it does."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    for_host = models.BooleanField(default=False)
    expires = models.DateTimeField(default=new_expiry)

    def __str__(self) -> str:
        return f"Invitation for {'the host' if self.for_host else 'a GM'}"

    def get_absolute_url(self) -> str:
        return reverse("new_account", args=[self.token])
