"""Everything that jianwen knows about texts. Nothing here draws on a screen."""

VERSION = "0.1.0"
