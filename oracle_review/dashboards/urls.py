from django.urls import path

from oracle_review.dashboards import views

urlpatterns = [
    path("", views.overview, name="overview"),
    path("figures/", views.figure_list, name="figure-list"),
    path("figures.csv", views.figures_csv, name="figures-csv"),
]
