"""The few kinds of result. Their cells say what lies beneath them; they know nothing of screens."""
