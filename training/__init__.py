"""Training of the shipped network. The only user of torch, and not part of the wheel."""
