from django.db import models

from rules.story import marks, notes, pages, pictures
from vtt.campaigns.fields import OrderedJSONField
from vtt.campaigns.models import Row


class Page(Row):
    holds = pages.Page

    kind = models.TextField()
    title = models.TextField()
    text = models.TextField()
    author = models.BigIntegerField()
    scene = models.BigIntegerField(null=True)
    audience = OrderedJSONField()
    shown_in = models.BigIntegerField(null=True)
    showing = models.IntegerField(default=0)


class PrivateNote(Row):
    holds = notes.PrivateNote

    seat = models.BigIntegerField()
    title = models.TextField()
    text = models.TextField()


class Picture(Row):
    holds = pictures.Picture

    owner = models.BigIntegerField()
    image = OrderedJSONField()


class Condition(Row):
    holds = marks.Condition

    character = models.BigIntegerField()
    label = models.TextField()
    secret = models.BooleanField()
