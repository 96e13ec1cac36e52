"""A player as others see them, and what can be done about them."""
