"""A Bot API server on loopback that holds a bot to Telegram's spec and limits."""
