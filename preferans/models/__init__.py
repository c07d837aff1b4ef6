from preferans.models.balance import Balance
from preferans.models.pulya import Pulya, Seat

__all__ = ["Balance", "Pulya", "Seat"]
