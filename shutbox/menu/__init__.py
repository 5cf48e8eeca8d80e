"""This package has the menu's pages as data, and the dialog that walks through them."""
