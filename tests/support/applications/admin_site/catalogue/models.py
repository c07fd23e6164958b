from django.db import models


class Artist(models.Model):
    name = models.CharField(max_length=100, unique=True)

    def __str__(self):
        return self.name


class Album(models.Model):
    title = models.CharField(max_length=100, unique=True)
    artist = models.ForeignKey(Artist, models.PROTECT)
    medium = models.CharField(max_length=2, choices={"cd": "Compact disc", "lp": "Vinyl"})
    released = models.DateField()
    price = models.DecimalField(max_digits=6, decimal_places=2)
    live = models.BooleanField()
    notes = models.TextField(blank=True)

    def __str__(self):
        return self.title


class Track(models.Model):
    album = models.ForeignKey(Album, models.CASCADE)
    song = models.CharField(max_length=100)
    seconds = models.IntegerField()
