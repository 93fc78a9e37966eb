from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("maps", "0003_remove_token_emerges")]

    operations = [
        migrations.AlterField("blast", "radius", models.FloatField()),
        migrations.AlterField("blast", "band", models.FloatField()),
    ]
