import logging
from typing import Any

from django.db import migrations
from pydantic import ValidationError

from rules.engine import Refusal, systems
from rules.library import Listing
from rules.library.seeding import seeded

logger = logging.getLogger(__name__)


def seed_libraries(apps: Any, schema_editor: Any) -> None:
    """Games used to keep their own lists. The old state stays as it is, and drops them when it is loaded."""
    model = apps.get_model("library", "Listing")
    games = {key: game for key, game in systems().items() if game.starting_library}
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager.filter(system__in=games)
    for campaign, system, state in campaigns.values_list("id", "system", "state"):
        stored = model.objects.filter(campaign=campaign)
        try:
            old = [Listing.model_validate(row) for row in stored.values("id", "name", "note", "hidden", "content")]
            new = seeded(games[system], state, old)
        except (Refusal, ValidationError):  # one damaged campaign must not stop the server's upgrade
            logger.exception("The library of campaign %s could not be seeded", campaign)
            continue
        before, after = ({row.id: row for row in rows} for rows in (old, new))
        stored.filter(id__in=[row.id for row in old if after.get(row.id) != row]).delete()
        changed = (row for row in new if before.get(row.id) != row)
        model.objects.bulk_create(model(campaign_id=campaign, **row.model_dump(mode="json")) for row in changed)


class Migration(migrations.Migration):
    dependencies = [("library", "0001_initial")]

    operations = [migrations.RunPython(seed_libraries, migrations.RunPython.noop)]
