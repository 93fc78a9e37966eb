from django.urls import path

from . import views

urlpatterns = [
    path("t/<int:campaign>/<int:seat>/maps/upload/<int:scene>", views.upload_map),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/tiles/<int:left>/<int:top>/<int:reduction>", views.tile),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/fog", views.fog),
]
