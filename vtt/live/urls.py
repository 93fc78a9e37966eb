from django.urls import path

from . import views

urlpatterns = [
    path("t/<int:campaign>/<int:seat>/", views.table_page, name="table"),
    path("t/<int:campaign>/<int:seat>/stream", views.stream_page, name="stream"),
    path("t/<int:campaign>/<int:seat>/log", views.log_page, name="log"),
]
