from django.db import models

from rules import library
from vtt.campaigns.fields import OrderedJSONField
from vtt.campaigns.models import Row


class Listing(Row):
    holds = library.Listing

    name = models.TextField()
    note = models.TextField()
    hidden = models.BooleanField()
    content = OrderedJSONField()
