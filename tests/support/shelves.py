from collections import Counter

from oracle_review.records.models import Record, Shelf
from oracle_review.records.shelves import label_of


def assert_shelves_are_true():
    records = list(Record.with_held_back.select_related("pending", "shelf"))
    assert [record.key for record in records if record.shelf.label != label_of(record)] == []
    assert Counter(record.shelf_id for record in records) == dict(
        Shelf.objects.filter(size__gt=0).values_list("pk", "size")
    )
