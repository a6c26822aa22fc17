"""From users' files to texts and labels."""
