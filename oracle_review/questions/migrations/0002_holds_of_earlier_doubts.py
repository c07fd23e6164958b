from django.db import migrations


def note_holds(apps, schema_editor) -> None:
    Hold, Review = apps.get_model("questions", "Hold"), apps.get_model("review", "Review")
    doubts = Review.objects.filter(question__isnull=False).values_list("question", "proposal__record", "blind")
    Hold.objects.bulk_create(
        Hold(question_id=question, record_id=record, is_telling=not blind) for question, record, blind in doubts
    )


class Migration(migrations.Migration):
    dependencies = [("questions", "0001_initial"), ("review", "0001_initial")]
    operations = [migrations.RunPython(note_holds)]
