from django.urls import path

from vtt.hosting.request_limits import UPLOADS, limited

from . import views

urlpatterns = [
    path("t/<int:campaign>/<int:seat>/maps/upload/<int:scene>", limited(views.upload_map, UPLOADS)),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/tiles/<int:left>/<int:top>/<int:reduction>", views.tile),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/fog", views.fog),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/thumbnail", views.thumbnail),
    path("t/<int:campaign>/<int:seat>/maps/<int:map>/movement/<int:character>", views.movement),
]
