from django.urls import path

from . import views

RELAY = "t/<int:campaign>/<int:seat>/relay"

urlpatterns = [
    path(RELAY, views.settings),
    path(f"{RELAY}/status", views.status),
    path(f"{RELAY}/warning", views.warning),
    path(f"{RELAY}/connect", views.connect),
    path(f"{RELAY}/choose", views.choose),
    path(f"{RELAY}/disconnect", views.disconnect),
]
