from django.db import migrations

import vtt.campaigns.fields


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0007_token_height"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="trail",
            field=vtt.campaigns.fields.OrderedJSONField(default=list),
        ),
    ]
