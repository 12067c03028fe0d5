"""What a session is: its records, how votes settle, its model, and what each service offers for it."""
