"""Each module is one step of the schema. Never edit one: databases out there have run it."""
