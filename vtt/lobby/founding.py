"""Making campaigns."""

from django.db import transaction
from django.dispatch import Signal

from rules import engine
from rules.table.founding import Found, SetUpSample
from vtt.campaigns.models import Campaign
from vtt.table.pipeline import Request, submit

sample_founded = Signal()  # with `campaign`, for the files that its rows refer to


@transaction.atomic
def found_campaign(name: str, system: str, gm: str, account: int | None) -> int:
    head = engine.Campaign(name=name, system=engine.system_named(system).key)
    campaign = Campaign.objects.create(name=head.name, system=head.system).pk
    submit(Request(campaign, Found(gm=gm, account=account)))
    return campaign


@transaction.atomic
def found_sample(system: str, gm: str, account: int | None, *, seated: bool = True) -> int:
    campaign = found_campaign(engine.system_named(system).sample_name, system, gm, account)
    submit(Request(campaign, SetUpSample(seated=seated)))
    sample_founded.send(None, campaign=campaign)
    return campaign
