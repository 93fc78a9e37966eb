from django.urls import path

from . import views

TABLE = "t/<int:campaign>/<int:seat>"

urlpatterns = [
    path(f"{TABLE}/pictures/<int:owner>/upload", views.upload_picture),
    path(f"{TABLE}/pictures/<int:id>/<str:size>", views.picture),
    path(f"{TABLE}/portraits/<int:character>/<str:size>", views.portrait),
]
