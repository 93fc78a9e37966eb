from django.urls import path

from vtt.hosting.request_limits import JOINS, limited

from . import arrivals, home

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns", home.new_campaign, name="new_campaign"),
    path("join/<str:token>", limited(arrivals.join, JOINS), name="join"),
    path("seat/<str:token>", arrivals.take_seat, name="take_seat"),
]
