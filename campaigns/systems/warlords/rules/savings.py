"""Mustered points, which last until the end of the next turn."""

from dataclasses import dataclass, replace
from decimal import Decimal


@dataclass(frozen=True)
class Savings:
    fresh: Decimal
    fresh_turn: int
    older: Decimal  # from the turn before `fresh_turn`
    debt: Decimal

    def at(self, turn: int) -> "Savings":
        if turn == self.fresh_turn:
            return self
        return Savings(Decimal(0), turn, self.fresh if turn == self.fresh_turn + 1 else Decimal(0), self.debt)

    @property
    def total(self) -> Decimal:
        return self.fresh + self.older

    def gaining(self, points: Decimal | int) -> "Savings":
        repaid = min(self.debt, Decimal(points))
        return replace(self, fresh=self.fresh + points - repaid, debt=self.debt - repaid)

    def spending(self, points: Decimal | int) -> "Savings":
        """The older points go first, and what cannot be paid becomes a debt."""
        older = min(self.older, Decimal(points))
        fresh = min(self.fresh, points - older)
        return Savings(self.fresh - fresh, self.fresh_turn, self.older - older, self.debt + points - older - fresh)
