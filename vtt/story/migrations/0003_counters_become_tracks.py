from django.apps.registry import Apps
from django.db import migrations


def copy_counters(apps: Apps, _: object) -> None:
    track = apps.get_model("table", "WoundTrack")
    for row in apps.get_model("story", "Counter").objects.values():
        row["public"], row["maximum"] = not row.pop("secret"), row["maximum"] or None
        track.objects.create(key="", counts_up=False, **row)


class Migration(migrations.Migration):
    dependencies = [
        ("story", "0002_showing"),
        ("table", "0004_counters"),
    ]

    operations = [
        migrations.RunPython(copy_counters, migrations.RunPython.noop),
        migrations.DeleteModel(name="Counter"),
    ]
