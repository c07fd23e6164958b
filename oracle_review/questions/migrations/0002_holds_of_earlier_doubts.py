from django.db import migrations


def note_holds(apps, schema_editor) -> None:
    Hold, Review = apps.get_model("questions", "Hold"), apps.get_model("review", "Review")
    doubts = Review.objects.filter(question__isnull=False).values_list("question", "proposal__record")
    Hold.objects.bulk_create(Hold(question_id=question, record_id=record) for question, record in doubts)


class Migration(migrations.Migration):
    dependencies = [("questions", "0001_initial"), ("review", "0001_initial")]
    operations = [migrations.RunPython(note_holds)]
