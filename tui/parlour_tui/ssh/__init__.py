"""The app over SSH. A supervisor deals connections to workers, and each runs many apps."""
