"""A finding is one line of `shutbox doctor`'s report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    topic: str
    fact: str
    remedy: str = ""
    known: bool = True

    def __str__(self) -> str:
        mark = "FIX" if self.remedy else "ok" if self.known else "?"
        remedy = (f"\n{'':<17}{line}" for line in self.remedy.splitlines())
        return f"{mark:<4}{self.topic:<13}{self.fact}{''.join(remedy)}"
