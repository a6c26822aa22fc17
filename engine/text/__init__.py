"""The one text model: the original text, its chapters and paragraphs, its tokens, and folding."""
