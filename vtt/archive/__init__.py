"""Data that travels: campaign archives, character files, printed sheets, backups and deletion. See docs/data.md."""
