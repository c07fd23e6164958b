from datetime import datetime

from django import template
from django.utils import timezone

from rules.oracle.records import kind_words
from rules.wording import counted, escaped

register = template.Library()
register.filter("counted", counted)


@register.filter
def short_hash(digest: str) -> str:
    return digest.removeprefix("sha256:")[:12]


@register.filter
def age(at: datetime) -> str:
    days = (timezone.now() - at).days
    return counted(days, "day") if days else "under a day"


@register.filter
def one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


register.filter(kind_words)


@register.filter
def number(count: int) -> str:
    return f"{count:,}"


@register.filter
def moment(at: datetime) -> str:
    return f"{at.day} {at:%b %Y, %H:%M %Z}"
