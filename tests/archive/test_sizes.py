"""Whatever a campaign holds can be imported, without keeping other tables waiting."""

import io

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rules.engine import Scene
from tests.archive.travel import exported, imported, packed
from vtt.archive import saving, views
from vtt.archive.format import Limits
from vtt.campaigns.models import Campaign
from vtt.lobby.founding import found_sample
from vtt.table import snapshots


@pytest.mark.parametrize("limit", Limits._fields)
def test_an_upload_is_bounded_and_the_host_can_import_it(stage, admin_client, monkeypatch, tmp_path, limit):
    archive = packed(exported(stage))
    (tmp_path / "large.zip").write_bytes(archive.getvalue())
    monkeypatch.setattr(views, "UPLOAD_LIMITS", Limits(**{limit: 0.00001}))

    page = admin_client.post(reverse("upload_archive"), {"file": archive})

    assert page.status_code == 400
    assert "The limit is" in page.text
    assert "paddock import" in page.text
    assert Campaign.with_deleted.count() == 1
    call_command("import", tmp_path / "large.zip", stdout=io.StringIO())
    assert Campaign.objects.count() == 2


def test_the_host_can_import_a_line_of_any_length(stage):
    files = exported(stage)
    padded = b" " * (views.UPLOAD_LIMITS.line_size * 2**20) + files["log.jsonl"]

    assert imported(files | {"log.jsonl": padded}).table.seq == stage.table.seq


def test_each_transaction_of_an_import_writes_little(stage, monkeypatch):
    text = "The river runs on. " * 1000
    stage.arrange(lambda table: [table.add(Scene, title="Long", notes=text) for _ in range(30)])
    files, written = exported(stage), [0]
    monkeypatch.setattr(saving, "CHARACTERS_PER_WRITE", 50_000)

    def count(execute, sql, values, *rest):
        if sql.startswith("SAVEPOINT"):
            written.append(0)
        elif sql.startswith("INSERT"):
            written[-1] += len(str(values))
        return execute(sql, values, *rest)

    with connection.execute_wrapper(count):
        imported(files)

    assert max(written) < 100_000 < sum(written)


def test_loading_a_campaign_takes_no_write_lock(transactional_db):
    with transaction.atomic():
        campaign = found_sample("freeform", "GM", None)

    with CaptureQueriesContext(connection) as queries:
        snapshots.load(campaign)

    assert not [each["sql"] for each in queries if "IMMEDIATE" in each["sql"] or "FOR UPDATE" in each["sql"]]
