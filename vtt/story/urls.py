from django.urls import path

from vtt.hosting.request_limits import UPLOADS, limited

from . import views

TABLE = "t/<int:campaign>/<int:seat>"

urlpatterns = [
    path(f"{TABLE}/pictures/<int:owner>/upload", limited(views.upload_picture, UPLOADS)),
    path(f"{TABLE}/pictures/<int:id>/<str:size>", views.picture),
    path(f"{TABLE}/portraits/<int:character>/<str:size>", views.portrait),
]
