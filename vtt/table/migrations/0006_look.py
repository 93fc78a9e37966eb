from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0005_side"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="look",
            field=models.TextField(default=""),
        ),
    ]
