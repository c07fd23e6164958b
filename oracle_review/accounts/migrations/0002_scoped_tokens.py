from django.db import migrations, models


class Migration(migrations.Migration):
    """Earlier tokens keep all that their owners' roles allow, in every oracle, and do not expire."""

    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            "token", "scopes", models.JSONField(default=["read", "propose", "run"]), preserve_default=False
        ),
        migrations.AddField("token", "oracle_ids", models.JSONField(null=True)),
        migrations.AddField("token", "expires", models.DateTimeField(null=True)),
        migrations.AddField("token", "last_used", models.DateTimeField(null=True)),
    ]
