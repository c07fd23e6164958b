from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0005_index_rare_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="late",
            field=models.BooleanField(null=True),
        ),
    ]
