from django.contrib import admin
from django.urls import path

from .models import Album, Artist, Track


class Tracks(admin.StackedInline):
    model, extra = Track, 1


admin.site.register(Artist)
admin.site.register(Album, inlines=[Tracks], search_fields=["title"])
urlpatterns = [path("admin/", admin.site.urls)]
