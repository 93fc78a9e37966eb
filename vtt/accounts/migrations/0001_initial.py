from django.db import migrations, models

import vtt.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AccountInvitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=vtt.accounts.models.new_token, max_length=64, unique=True)),
                ("for_host", models.BooleanField(default=False)),
                ("expires", models.DateTimeField(default=vtt.accounts.models.new_expiry)),
            ],
        ),
    ]
