"""The contract that every game keeps, and the match that plays any of them."""
