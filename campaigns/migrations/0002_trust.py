from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="table_dice",
            field=models.CharField(
                choices=[
                    ("never", "Nowhere: the app rolls everything"),
                    ("at_table", "At the table, where an opponent sees them"),
                    ("always", "Anywhere, on trust"),
                ],
                default="at_table",
                help_text="Where real dice may be typed in.",
                max_length=16,
            ),
        ),
    ]
