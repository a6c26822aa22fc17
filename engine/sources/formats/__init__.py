"""From the bytes of each kind of file to a text, with what is not the author's set aside."""
