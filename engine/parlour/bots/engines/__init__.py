"""Other programs as opponents. Only the host can name one."""
