"""Everything that touches the world. Only `shutbox_firmware.mock.MockBox` is public."""
