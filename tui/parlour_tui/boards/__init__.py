"""How each game looks, and what its keys do."""
