from typing import Any

from django.db import migrations, models


def hide_prepared_tools(apps: Any, schema_editor: Any) -> None:
    prepared = apps.get_model("table", "Scene").objects.filter(
        campaign=models.OuterRef("campaign"), id=models.OuterRef("owner"), status="prepared"
    )
    apps.get_model("table", "Tool").objects.filter(models.Exists(prepared)).update(hidden=True)


class Migration(migrations.Migration):
    dependencies = [("table", "0001_initial")]

    operations = [
        migrations.AddField("character", "revealed_in", models.BigIntegerField(null=True)),
        migrations.AddField("tool", "hidden", models.BooleanField(default=False), preserve_default=False),
        migrations.RunPython(hide_prepared_tools, migrations.RunPython.noop),
    ]
