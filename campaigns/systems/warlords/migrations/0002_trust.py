from django.db import migrations, models

import ledger.models


class Migration(migrations.Migration):
    dependencies = [
        ("warlords", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="orders",
            name="draft",
            field=ledger.models.Draft(
                base_field=models.BigIntegerField(), default=list, help_text="The turn, then the moves.", size=None
            ),
        ),
    ]
