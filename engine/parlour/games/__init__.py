"""The rules of every game. `catalog` lists them."""
