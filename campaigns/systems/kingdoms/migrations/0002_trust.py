from django.db import migrations, models

import ledger.models


class Migration(migrations.Migration):
    dependencies = [
        ("kingdoms", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="witness_id",
            field=models.BigIntegerField(help_text="A member.", null=True),
        ),
        migrations.AddField(
            model_name="plan",
            name="draft",
            field=ledger.models.Draft(
                base_field=models.BigIntegerField(), default=list, help_text="The turn, then the moves.", size=None
            ),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="extended",
            field=models.BooleanField(
                default=False, help_text="Its time ran out in dispute, so turns go on without it."
            ),
        ),
        migrations.AlterField(
            model_name="plan",
            name="edits",
            field=models.PositiveIntegerField(
                default=0, help_text="So that every seal leaves a secret part, even to hold."
            ),
        ),
    ]
