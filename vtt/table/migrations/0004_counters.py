from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Lower


def unkey_numbered_counters(apps: Apps, _: object) -> None:
    tracks = apps.get_model("table", "WoundTrack").objects
    tracks.filter(key__regex="^counter[0-7]$", maximum=None).exclude(key=Lower("label")).update(key="")


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0003_scene_posted"),
    ]

    operations = [
        migrations.AddField(model_name="woundtrack", name="public", field=models.BooleanField(default=False)),
        migrations.RunPython(unkey_numbered_counters, migrations.RunPython.noop),
    ]
