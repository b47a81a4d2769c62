"""What the system tests share: real processes, a real database, and clients to drive them."""
