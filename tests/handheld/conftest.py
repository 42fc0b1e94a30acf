import pytest

from yahtzee.play.games import yardsticks


@pytest.fixture
def small_yardsticks(monkeypatch):
    """For a test of hundreds of devices: fewer games and draws for each. No other test sees those cards."""
    yardsticks.optimal_cards()  # cached at its full size
    monkeypatch.setattr(yardsticks, "GAMES", 2500)
    monkeypatch.setattr("yahtzee.handheld.diagnosis.mean_score._DRAWS", 2000)
