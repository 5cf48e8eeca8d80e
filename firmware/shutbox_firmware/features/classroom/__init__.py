"""The teacher's side of class mode: lessons, results and worksheets."""
