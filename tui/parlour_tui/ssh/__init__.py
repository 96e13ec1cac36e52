"""The door for SSH: the app on a client's terminal, and commands for programs."""
