from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("maps", "0002_sight")]

    operations = [migrations.RemoveField("token", "emerges")]
