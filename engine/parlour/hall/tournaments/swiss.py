"""Pairing a round by FIDE's Dutch system, as it stood until 2026. py4swiss does the matching."""

from importlib.util import find_spec

from parlour.hall.tournaments.standings import meetings
from parlour.hall.tournaments.trf import player_lines
from parlour.store.tournament_records import EntrantState, Pairing, Score, Tournament


def is_installed() -> bool:
    """Whether the library is here. It comes with Parlour wherever it needs no compiler."""
    return find_spec("py4swiss") is not None


def pair_round(tournament: Tournament) -> list[Pairing]:
    """Return the pairings of the round that has been called, or none if the rules allow none.

    It takes a second or two for 200 players, so it belongs in another process.
    """
    from py4swiss.engines.common import PairingError
    from py4swiss.engines.dutch import Engine
    from py4swiss.trf import ParsedTrf
    from py4swiss.trf.sections import PlayerSection, XSection

    round, met = tournament.round, meetings(tournament)
    present = {
        number
        for number, each in enumerate(tournament.entrants)
        if each.state is EntrantState.IN and each.first_round <= round
    }
    if len(present) < 2:
        return []
    # Those who have never been paired have no pairing number yet, and seats go by its parity.
    field = [number for number in tournament.field if number in present or met[number]]
    absent = {start for start, number in enumerate(field, 1) if number not in present}
    lines = player_lines(tournament, field, round - 1)
    report = ParsedTrf(
        player_sections=[PlayerSection.from_string(line) for line in lines],
        x_section=XSection(number_of_rounds=tournament.terms.rounds, zeroed_ids=absent),
    )
    try:
        pairs = Engine.generate_pairings(report)
    except PairingError:
        return []
    return [
        Pairing(round, field[each.white - 1], field[each.black - 1])
        if each.black
        else Pairing(round, field[each.white - 1], None, score=Score.BYE)
        for each in pairs
    ]
