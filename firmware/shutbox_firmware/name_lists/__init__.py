"""Reading a list of names, such as a class register, before anybody is added from it."""
