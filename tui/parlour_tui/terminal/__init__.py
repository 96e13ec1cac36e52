"""Bytes to keys and frames to bytes, by one path for this machine's terminal and a remote one."""
