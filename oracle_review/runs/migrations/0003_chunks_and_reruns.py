import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_cancelling"),
        ("oracles", "0002_stamp"),
        ("runs", "0002_trends"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Watch",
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
                ("events", models.PositiveBigIntegerField(default=0)),
                ("not_before", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="finding",
            name="came_back",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="run",
            name="started_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.PositiveIntegerField()),
                ("stop", models.PositiveIntegerField()),
                ("summary_text", models.TextField(default="")),
                ("outcomes", models.BinaryField(default=b"")),
                ("entries", models.BinaryField(default=b"")),
                ("findings", models.BinaryField(default=b"")),
                ("sightings", models.BinaryField(default=b"")),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="chunk", to="jobs.job"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chunks",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["start"],
                "constraints": [models.UniqueConstraint(fields=("run", "start"), name="one_chunk_at_each_place")],
            },
        ),
    ]
