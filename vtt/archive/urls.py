from django.urls import path

from . import views

SEAT = "t/<int:campaign>/<int:seat>/"

urlpatterns = [
    path("campaigns/upload", views.upload_archive, name="upload_archive"),
    path("campaigns/<int:campaign>/undelete", views.undo_deletion, name="undo_deletion"),
    path(f"{SEAT}export", views.export_page),
    path(f"{SEAT}export.zip", views.download_archive),
    path(f"{SEAT}imported", views.imported, name="imported"),
    path(f"{SEAT}delete", views.delete_campaign),
    path(f"{SEAT}characters/upload", views.upload_character),
    path(f"{SEAT}characters/<int:character>.json", views.download_character),
    path(f"{SEAT}sheet-<int:character>", views.printed_sheet),  # beside the table page, for its relative addresses
]
