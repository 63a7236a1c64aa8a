from typing import NamedTuple


class Figure(NamedTuple):
    label: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None
    note: str = ""

    @property
    def is_missed(self) -> bool:
        return (self.least is not None and self.value < self.least) or (
            self.most is not None and self.value > self.most
        )

    def __str__(self) -> str:
        number = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.2f}"
        limits = [f"at {word} {limit:g}" for word, limit in (("least", self.least), ("most", self.most)) if limit]
        remarks = "; ".join(filter(None, [self.note, *limits, "MISSED" * self.is_missed]))
        return f"{self.label:<46}{number:>10} {self.unit:<11} {remarks}".rstrip()
