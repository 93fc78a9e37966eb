from django.urls import path

from vtt.hosting.request_limits import JOINS, limited

from . import arrivals, handover, home

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns", home.new_campaign, name="new_campaign"),
    path("join/<str:token>", limited(arrivals.join, JOINS), name="join"),
    path("seat/<str:token>", arrivals.take_seat, name="take_seat"),
    path("return/<str:token>", handover.return_to_seat),
    path("handover/worker.js", handover.service_worker),
    path("t/<int:campaign>/<int:seat>/handover", handover.give_key),
]
