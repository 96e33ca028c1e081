"""The headline figures of a run."""

from dataclasses import dataclass, field

from .report import markdown


@dataclass
class Summary:
    rows: list[list[str]] = field(default_factory=list)

    def add(self, measure: str, figure: float) -> None:
        self.rows.append([measure, f"{round(figure, 2):g}"])

    def __str__(self) -> str:
        return markdown("Beside the peers", [["Measure", "Figure"], *self.rows])
