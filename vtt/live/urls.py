from django.urls import path

from vtt.hosting.request_limits import TABLE_PAGES, limited

from . import views

urlpatterns = [
    path("t/<int:campaign>/<int:seat>/", limited(views.table_page, TABLE_PAGES), name="table"),
    path("t/<int:campaign>/<int:seat>/stream", limited(views.stream_page, TABLE_PAGES), name="stream"),
    path("t/<int:campaign>/<int:seat>/log", limited(views.log_page, TABLE_PAGES), name="log"),
]
