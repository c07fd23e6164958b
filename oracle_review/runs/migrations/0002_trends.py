from django.db import migrations, models


def mark_old_findings(apps, schema_editor) -> None:
    apps.get_model("runs", "Finding").objects.exclude(first_run=models.F("last_run")).update(trend="still there")


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="finding",
            name="trend",
            field=models.CharField(
                choices=[("new", "New"), ("still there", "Still There"), ("back again", "Back Again")],
                default="new",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="unfollowed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(mark_old_findings, migrations.RunPython.noop),
    ]
