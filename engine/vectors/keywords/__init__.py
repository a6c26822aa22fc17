"""What a text is about: its keywords, its names, and what Wikipedia says of them."""
