from django.urls import path

from vtt.hosting.request_limits import RequestLimit, limited

from . import views

PORTRAITS = RequestLimit("portraits", at_once=2)

urlpatterns = [
    path("portraits/maker", limited(views.maker, PORTRAITS), name="portrait_maker"),
    path("portraits/<str:code>.svg", limited(views.image, PORTRAITS), name="drawn_portrait"),
]
