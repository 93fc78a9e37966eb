"""Campaigns and their seats. Only `vtt.table.store` changes them in play."""

import secrets
from typing import ClassVar

from django.db import models

from rules import engine

from .fields import OrderedJSONField


def new_campaign_id() -> int:
    """Random, so that a link to a campaign that is gone can never open a later one."""
    return secrets.randbelow(2**48)


class NotDeleted(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted=None)


class Campaign(models.Model):
    id = models.BigIntegerField(primary_key=True, default=new_campaign_id)
    seq = models.BigIntegerField(default=0)
    name = models.TextField()
    system = models.TextField()
    scene = models.BigIntegerField(default=0)
    locked = models.BooleanField(default=False)
    invitation = models.IntegerField(default=0)
    house_rules = OrderedJSONField(null=True)
    state = OrderedJSONField(null=True)
    deleted = models.DateTimeField(null=True)  # From then on no page, link or job finds it.

    with_deleted: ClassVar[models.Manager["Campaign"]] = models.Manager()
    objects: ClassVar[NotDeleted] = NotDeleted()

    def __str__(self) -> str:
        return self.name


class Row(models.Model):
    """A row of a campaign. It has a column of the same name for each field of the entity that it `holds`."""

    holds: ClassVar[type[engine.Entity]]

    pk = models.CompositePrimaryKey("campaign", "id")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    id = models.BigIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.holds.entity} {self.id}"


class Seat(Row):
    holds = engine.Seat

    name = models.TextField()
    role = models.TextField()
    colour = models.SmallIntegerField()
    owner = models.BooleanField()
    account = models.BigIntegerField(null=True, db_index=True)
    link = models.IntegerField()
    claimed = models.BooleanField()
    removed = models.BooleanField()
    witnesses = OrderedJSONField(default=list)
    has_played = models.BooleanField(default=False)
    scene = models.BigIntegerField(null=True)
