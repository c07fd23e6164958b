from django.urls import path

from oracle_review.dashboards import views

urlpatterns = [path("", views.overview, name="overview")]
