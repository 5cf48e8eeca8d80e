"""Makes everything in hardware/generated. Run it with `make hardware`."""
