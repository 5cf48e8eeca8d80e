"""This package runs the whole box with no hardware. See docs/testing.md."""

from shutbox_firmware.mock.box import MockBox

__all__ = ["MockBox"]
