from django.conf import settings
from django.urls import path

from .consumer import TableSocket

ROUTE = f"{settings.BASE_PATH}/t/<int:campaign>/<int:seat>/socket"[1:]

websocket_urlpatterns = [path(ROUTE, TableSocket.as_asgi())]  # type: ignore[arg-type]
