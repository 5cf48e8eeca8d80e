"""Takes a backup, and puts one back, beside a running box or not."""
