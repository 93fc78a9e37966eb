from django.db import models

from vtt.campaigns.models import Campaign


class PastAddress(models.Model):
    """A temporary address at which a browser stored a seat's handover key."""

    pk = models.CompositePrimaryKey("campaign", "seat", "address")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seat = models.BigIntegerField()
    address = models.TextField()
    link = models.IntegerField()  # the generation of the seat's link that the key was for
    used = models.DateTimeField()

    def __str__(self) -> str:
        return f"seat {self.seat} at {self.address}"
