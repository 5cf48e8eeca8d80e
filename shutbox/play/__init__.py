"""Where play stands, as immutable values, and the steps from one to the next."""
