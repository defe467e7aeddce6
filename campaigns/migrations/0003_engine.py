from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_trust"),
    ]

    operations = [
        migrations.AddField(
            model_name="waiting",
            name="until",
            field=models.DateTimeField(null=True),
        ),
    ]
