"""Pages, which stack as evidence is opened, and the dialogs over them."""
