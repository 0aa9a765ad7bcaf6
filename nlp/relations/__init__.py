"""How two sentences relate."""
