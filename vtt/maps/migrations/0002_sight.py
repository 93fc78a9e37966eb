from typing import Any

from django.db import migrations

from rules.maps.masks import unpacked


def leave_npcs_to_the_fog(apps: Any, schema_editor: Any) -> None:
    """Fog used to set `hidden`. Clear it only where the map in play still covers the NPC, so nobody appears."""
    characters = apps.get_model("table", "Character").objects.filter(npc=True)
    fogs, tokens = (apps.get_model("maps", name).objects for name in ("Fog", "Token"))
    for map in apps.get_model("maps", "Map").objects.filter(shown=True).select_related("campaign"):
        on_map = {"campaign": map.campaign_id, "map": map.id}
        for fog in fogs.filter(**on_map):
            mask = unpacked(fog.patches, fog.columns, fog.rows)
            for token in tokens.filter(**on_map):
                npc = characters.filter(campaign=map.campaign_id, id=token.character).first()
                if npc and (npc.scene or map.campaign.scene) == map.scene and mask.covers((token.x, token.y)):
                    npc.revealed_in = None if npc.hidden else map.scene
                    npc.hidden = npc.hidden and not token.emerges
                    npc.save(update_fields=["hidden", "revealed_in"])


class Migration(migrations.Migration):
    dependencies = [("maps", "0001_initial"), ("table", "0002_hidden_tools")]

    operations = [migrations.RunPython(leave_npcs_to_the_fog, migrations.RunPython.noop)]
