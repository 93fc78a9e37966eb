from django.urls import path

from vtt.hosting.request_limits import DOWNLOADS, UPLOADS, limited

from . import views

SEAT = "t/<int:campaign>/<int:seat>/"

urlpatterns = [
    path("campaigns/upload", limited(views.upload_archive, UPLOADS), name="upload_archive"),
    path("campaigns/<int:campaign>/undelete", views.undo_deletion, name="undo_deletion"),
    path(f"{SEAT}export", views.export_page),
    path(f"{SEAT}export.zip", limited(views.download_archive, DOWNLOADS)),
    path(f"{SEAT}imported", views.imported, name="imported"),
    path(f"{SEAT}delete", views.delete_campaign),
    path(f"{SEAT}characters/upload", limited(views.upload_character, UPLOADS)),
    path(f"{SEAT}characters/<int:character>.json", views.download_character),
    path(f"{SEAT}sheet-<int:character>", views.printed_sheet),  # beside the table page, for its relative addresses
]
