from decimal import Decimal
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.systems.league.rules.pairing import fit_in, round_robin, swiss
from campaigns.systems.league.rules.scoring import Game


def every_pairing(seats):
    if not seats:
        yield []
        return
    first, *rest = seats
    for other in rest:
        for more in every_pairing([seat for seat in rest if seat != other]):
            yield [(first, other), *more]


def faults(pairs, scores, games, teams):
    def before(*pair):
        return sum({game.first, game.second} == set(pair) for game in games)

    level = {**scores, None: min(scores.values()) - 1}
    tables = [pair for pair in pairs if pair[1] is not None]
    return (
        sum(before(*pair) > 0 for pair in tables),
        sum(before(*pair) for pair in tables),
        sum(before(*pair) for pair in pairs if pair[1] is None),
        sum((level[first] - level[second]) ** 2 for first, second in pairs),
        sum(teams[first].lower() == teams[second].lower() != "" for first, second in tables),
    )


@given(st.integers(2, 9), st.integers(0, 60), st.sampled_from([1, 3, 10_000_000]), st.integers())
def test_a_small_field_is_paired_as_well_as_by_brute_force(size, played, spread, seed):
    chance, players = Random(seed), list(range(size))
    scores = {player: Decimal(chance.randint(-spread, spread)) / 100 for player in players}
    teams = {player: chance.choice(["", "Order", "order", "Ruin"]) for player in players}
    games = [Game(*chance.choice(list(combinations([*players, 99, None], 2)))) for _ in range(played)]
    best = min(faults(pairs, scores, games, teams) for pairs in every_pairing(players + [None] * (size % 2)))

    assert faults(swiss(players, scores, games, seed, teams), scores, games, teams) == best


@pytest.mark.parametrize("size", range(2, 65))
def test_pairing_holds_through_drops_and_late_entries(size):
    chance, players, games = Random(size), list(range(size)), []
    scores = dict.fromkeys(range(size + 5), Decimal(0))
    for number in range(5):
        pairs = swiss(players, scores, games, number)

        assert sorted(player for pair in pairs for player in pair if player is not None) == sorted(players)
        assert all(second is not None for _, second in pairs[: len(players) // 2])
        tops = [scores[first] for first, second in pairs if second is not None]
        assert tops == sorted(tops, reverse=True)
        # While everyone has met under half the field, a fresh pairing exists (Dirac's theorem).
        if number < len(players) // 2:
            assert not {frozenset(pair) for pair in pairs} & {frozenset((game.first, game.second)) for game in games}

        for pair in pairs:
            games.append(Game(*pair))
            scores[pair[0] if pair[1] is None else chance.choice(pair)] += 3
        if len(players) > 2 and chance.random() < 0.4:
            players.remove(chance.choice(players))
        if chance.random() < 0.4:
            players.append(size + number)


def test_a_second_bye_is_given_sooner_than_a_rematch():
    assert swiss([1, 2, 3], {}, [Game(1, 2), Game(1, 3), Game(1, None)], 0)[-1] == (1, None)


def test_the_seed_alone_settles_what_is_left():
    players = list(range(12))

    assert swiss(players, {}, [], 1) == swiss(players[::-1], {}, [], 1) != swiss(players, {}, [], 2)
    assert (swiss([], {}, [], 1), swiss([7], {}, [], 1)) == ([], [(7, None)])


def test_the_largest_weights_still_tell_a_hundredth_of_a_point():
    scores = {player: Decimal(player) / 100 + (99_997 if player > 126 else -100_000) for player in range(255)}
    games = [Game(0, 254), Game(254, None)] * 100

    assert swiss(list(scores), scores, games, 1) == [*((top, top - 1) for top in range(254, 0, -2)), (0, None)]


def meets_once(players, rounds):
    assert sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs) == list(combinations(players, 2))
    assert all(len({player for pair in pairs for player in pair}) == 2 * len(pairs) for pairs in rounds)


@pytest.mark.parametrize("size", [*range(2, 12), 63, 64])
def test_everyone_meets_once_in_a_round_robin_even_with_late_entries(size):
    rounds = round_robin(range(size), size)
    assert len(rounds) == size - 1 + size % 2
    meets_once(range(size), rounds)

    for newcomer in (size, size + 1):
        for opponent, index in fit_in(newcomer, range(newcomer), rounds):
            rounds += [[] for _ in range(index + 1 - len(rounds))]
            rounds[index].append((newcomer, opponent))
        meets_once(range(newcomer + 1), rounds)
        assert all(rounds)


def test_a_late_entry_fills_the_gaps_before_adding_rounds():
    assert fit_in(9, [1, 2], [[(3, 4)], [(2, 3)]]) == [(1, 1), (2, 0)]
    assert fit_in(9, [1, 2], [[(1, 2)]]) == [(1, 1), (2, 2)]
