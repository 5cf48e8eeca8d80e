class BoxError(Exception):
    """Something for the owner to put right. One line says what is wrong and what to do."""
