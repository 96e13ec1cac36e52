"""The hall holds the tables, and decides who may do what at them."""
