from django.urls import path

from vtt.hosting.request_limits import DOWNLOADS, UPLOADS, RequestLimit, limited

from . import server_page, views

BACKUPS = RequestLimit("backups", "POST", 10, at_once=1)
SEAT = "t/<int:campaign>/<int:seat>/"

urlpatterns = [
    path("account/server", server_page.server_page, name="server"),
    path("account/server/backup", limited(server_page.download_backup, BACKUPS), name="download_backup"),
    path("campaigns/upload", limited(views.upload_archive, UPLOADS), name="upload_archive"),
    path("campaigns/<int:campaign>/undelete", views.undo_deletion, name="undo_deletion"),
    path(f"{SEAT}export", views.export_page),
    path(f"{SEAT}export.zip", limited(views.download_archive, DOWNLOADS)),
    path(f"{SEAT}imported", views.imported, name="imported"),
    path(f"{SEAT}delete", views.delete_campaign, name="delete_campaign"),
    path(f"{SEAT}characters/upload", limited(views.upload_character, UPLOADS)),
    path(f"{SEAT}characters/<int:character>.json", views.download_character),
    path(f"{SEAT}sheet-<int:character>", views.printed_sheet),  # beside the table page, for its relative addresses
]
