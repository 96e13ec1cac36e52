"""What both doors share: the processes, the limits, and the app on a remote terminal."""
