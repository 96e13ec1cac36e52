"""The browser's door: the app over a WebSocket, and pages that need no account."""
