from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="asked",
            field=models.SlugField(
                blank=True, db_index=False, help_text="The key that it now answers to.", max_length=200
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("asked", ""), _negated=True), fields=["asked"], name="inherited_rolls"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(condition=models.Q(("in_play", False)), fields=["club"], name="kept_rolls"),
        ),
    ]
