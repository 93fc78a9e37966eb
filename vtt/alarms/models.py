from django.db import models

from rules.engine import alarms
from vtt.campaigns.fields import OrderedJSONField
from vtt.campaigns.models import Row


class Alarm(Row):
    holds = alarms.Alarm

    due = models.BigIntegerField(db_index=True)
    appointment = OrderedJSONField()
