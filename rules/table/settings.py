"""The campaign's name and house rules."""

from typing import Any

from pydantic import Field

from rules.common.editing import Edit
from rules.engine import EVERYONE, Draft, Name, listed


class EditSettings(Edit):
    name: Name | None = None
    house_rules: dict[str, Any] = Field(default_factory=dict, max_length=100)

    def decide(self, table: Draft) -> None:
        old = table.house_rules
        self.check_unchanged(old.__dict__, self.house_rules, "house_rules.")
        new = old.model_validate(old.__dict__ | self.house_rules)
        table.update(table.campaign, house_rules=new, **self.edits(table.campaign, "name"))
        fields = type(new).model_fields
        changed = [field.title or name for name, field in fields.items() if getattr(old, name) != getattr(new, name)]
        if changed:
            table.note(f"The GM changes the house rules: {listed(changed)}.", to=EVERYONE)
