from django.db import models

from rules.videocall import link, safety, spotlight
from vtt.campaigns.models import Row


class CallLink(Row):
    holds = link.VideoLink

    address = models.TextField()


class Hand(Row):
    holds = spotlight.Hand

    seat = models.BigIntegerField()
    raised = models.DateTimeField(null=True)
    spotlit = models.DateTimeField(null=True)


class PauseCard(Row):
    holds = safety.PauseCard


class Boundary(Row):
    holds = safety.Boundary

    kind = models.TextField()
    text = models.TextField()
