from django.urls import include, path

from . import views

at_a_seat = [
    path("threads", views.thread_list),
    path("threads/<int:scene>", views.thread),
    path("threads/<int:scene>/transcript.<slug:suffix>", views.transcript),
    path("transcript.<slug:suffix>", views.transcript),
    path("posts/<int:number>", views.thread_at_post),
    path("search", views.search_results),
    path("unread", views.since_away),
    path("bookmark", views.bookmark),
]

urlpatterns = [
    path("t/<int:campaign>/post/<int:number>", views.post_link, name="post"),
    path("t/<int:campaign>/<int:seat>/", include(at_a_seat)),
]
