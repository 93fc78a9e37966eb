from django.urls import path

from . import views

urlpatterns = [path("seat/<str:token>/stream", views.open_stream, name="open_stream")]
