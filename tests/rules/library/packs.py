import json

from rules.library.importing import plan
from rules.library.packs import read_pack
from rules.library.shelves import everything
from tests.rules.sandbox import Sandbox


def with_empty_library(game):
    table = Sandbox(game, sample=True)
    table.arrange(lambda draft: [draft.delete(each) for each in everything(draft)])
    return table


def planned(table, pack, **options):
    data = pack if isinstance(pack, bytes) else json.dumps(pack).encode("utf-8-sig")
    return plan(table.table, *read_pack(data, table.table), **options)


def bring_in(table, pack, *, replace=False, **options):
    gm = table.seat("GM").id
    return [table.run(gm, command) for command in planned(table, pack, **options).commands(replace=replace)]
