"""What the merging of offers and of other prices share: the findings, and the test for wild prices."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

_MOST_WILD_SHARE = 0.1  # More than this is a changed unit or currency, not a few bad rows.


@dataclass(slots=True)
class Findings:
    """What came of one feed's rows."""

    accepted: int = 0
    added: int = 0
    changes: list[float] = field(default_factory=list)  # of each price that moved, as a share
    removed: int = 0
    held: int = 0
    outranked: int = 0  # sound, but the catalog has a newer price or one from closer to the source
    newest: datetime.date | None = None  # of the accepted rows
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def too_few(self, subject: str, why: str) -> None:
        self.failures.append(f"{subject}: implausibly few rows ({why})")

    def too_wild(self, subject: str, wild: Sequence[str], total: int) -> bool:
        """Record the wild prices among `total`, and say whether they discredit the rest."""
        if len(wild) > total * _MOST_WILD_SHARE:
            self.failures.append(
                f"{subject}: {len(wild):,} of {total:,} prices are implausible, such as {wild[0]}"
            )
            return True
        if wild:
            self.held += len(wild)
            self.notes.append(f"{subject}: {len(wild):,} held back as implausible, such as {wild[0]}")
        return False

    def count(self, new_price: float, old_price: float | None, date: datetime.date) -> None:
        self.accepted += 1
        self.newest = max(date, self.newest or date)
        if old_price is None:
            self.added += 1
        elif abs(new_price - old_price) > old_price * 2e-4:  # Sources round differently.
            self.changes.append(new_price / old_price - 1)


def within(price: float, reference: float, factor: float) -> bool:
    return reference / factor <= price <= reference * factor
