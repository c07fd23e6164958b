import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("oracles", "0002_stamp"),
        ("releases", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Latest",
            fields=[
                (
                    "oracle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="oracles.oracle",
                    ),
                ),
                ("mark", models.CharField(max_length=71)),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="releases.snapshot"
                    ),
                ),
            ],
        ),
    ]
