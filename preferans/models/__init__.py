from preferans.models.balance import Balance
from preferans.models.deal import DealRecord
from preferans.models.pulya import Pulya, Seat

__all__ = ["Balance", "DealRecord", "Pulya", "Seat"]
