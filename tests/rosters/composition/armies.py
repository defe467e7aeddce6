"""Short ways to write a list and read its report."""

from decimal import Decimal

from rosters.composition import Choice, check, profiles


def unit(category, points=10, name="Spearmen", **more):
    return Choice(name, category, None if points is None else Decimal(str(points)), **more)


def several(count, category, **more):
    return [unit(category, name=f"{category} {number}", **more) for number in range(count)]


def report(profile, limit, units, **more):
    return check(units, profiles()[profile], limit, **more)


def amounts(profile, limit, units, prefix=""):
    """The amount of each breach whose key starts with `prefix`."""
    return [breach.amount for breach in report(profile, limit, units).breaches if breach.key.startswith(prefix)]
