"""What can be done with any prompt."""

from rules.engine import GM_ALONE, Command, Draft, Prompt, View, Viewer


class CancelPrompt(Command):
    prompt: int

    def decide(self, table: Draft) -> None:
        prompt = table.find(Prompt, self.prompt)
        public = prompt.seen_by(View(table.before, Viewer(None, "spectator", table.scene_id), table.log))
        table.cancel(prompt)
        table.note("The GM sets aside what was waiting for an answer.", to=None if public else GM_ALONE)
