"""How each result looks in the chat. A view is built from stored data, and calls nothing."""
