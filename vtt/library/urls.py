from django.urls import path

from vtt.hosting.request_limits import UPLOADS, limited

from . import views

LIBRARY = "t/<int:campaign>/<int:seat>/library"

urlpatterns = [
    path(f"{LIBRARY}/pack.json", views.pack),
    path(f"{LIBRARY}/tools.csv", views.tool_template),
    path(f"{LIBRARY}/upload", limited(views.upload, UPLOADS)),
]
