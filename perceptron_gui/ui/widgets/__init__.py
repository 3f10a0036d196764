"""Controls that the panels and dialogs are built from."""
