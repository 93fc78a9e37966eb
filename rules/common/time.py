"""The base of a command that moves the clock."""

from rules.engine import Command, Forecast, View, forecast


class MovesClock(Command):
    """The base of a command that can move a clock. Its preview template includes `story/forecast.html`."""

    def preview(self, table: View) -> Forecast:
        return forecast(table, self.decide)
