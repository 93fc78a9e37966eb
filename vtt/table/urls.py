from django.urls import path

from . import arrivals, lobby

urlpatterns = [
    path("", lobby.home, name="home"),
    path("campaigns", lobby.new_campaign, name="new_campaign"),
    path("join/<str:token>", arrivals.join, name="join"),
    path("seat/<str:token>", arrivals.take_seat, name="take_seat"),
]
