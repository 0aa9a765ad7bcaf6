"""The conversation: commands, routing, buttons and the wording of replies."""
