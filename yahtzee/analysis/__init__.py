"""Playing games, and judging them."""
