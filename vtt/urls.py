from django.urls import include, path

from vtt.hosting.views import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("vtt.accounts.urls")),
    path("", include("vtt.campaigns.urls")),
    path("", include("vtt.lobby.urls")),
    path("", include("vtt.story.urls")),
    path("", include("vtt.maps.urls")),
    path("", include("vtt.chat.urls")),
    path("", include("vtt.videocall.urls")),
    path("", include("vtt.library.urls")),
    path("", include("vtt.archive.urls")),
    path("", include("vtt.relay.urls")),
    path("", include("vtt.live.urls")),
]

handler500 = "vtt.hosting.views.server_error"
