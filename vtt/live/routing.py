from django.urls import path

from .consumer import TableSocket

websocket_urlpatterns = [path("t/<int:campaign>/<int:seat>/socket", TableSocket.as_asgi())]  # type: ignore[arg-type]
