import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0002_trust"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("died", "Died"),
                            ("monarch-died", "Monarch Died"),
                            ("destroyed", "Destroyed"),
                            ("out", "Out"),
                            ("rose", "Rose"),
                            ("quest", "Quest"),
                            ("finished", "Finished"),
                        ],
                        max_length=16,
                    ),
                ),
                ("subject", models.SlugField(db_index=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="events", to="ledger.entry"
                    ),
                ),
            ],
        ),
    ]
