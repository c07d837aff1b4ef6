from collections.abc import Sequence


def shared_places(ordered_keys: Sequence[object]) -> list[int]:
    """Places for a ranked list, where equal neighbours share one: 1, 2, 2, 4."""
    places: list[int] = []
    for index, key in enumerate(ordered_keys):
        places.append(places[-1] if index and key == ordered_keys[index - 1] else index + 1)
    return places
