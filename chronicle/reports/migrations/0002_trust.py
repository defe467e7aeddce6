from typing import Any

from django.db import migrations, models
from django.db.models.functions import Concat


def ask_authors_again(apps: Any, schema_editor: Any) -> None:
    """False was the default, and so no choice, except for whoever published the report."""
    published = apps.get_model("chronicle", "Publication").objects.filter(
        subject=Concat(models.Value("report:"), models.OuterRef("battle"), output_field=models.CharField()),
        published_by=models.OuterRef("author"),
    )
    apps.get_model("reports", "Telling").objects.filter(~models.Exists(published), club_only=False).update(
        club_only=None
    )


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="telling",
            name="club_only",
            field=models.BooleanField(
                help_text="It leaves the club only if false. Null until its author says.", null=True
            ),
        ),
        migrations.RunPython(ask_authors_again, migrations.RunPython.noop),
    ]
