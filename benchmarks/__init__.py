"""Each module measures one part of the lab beside its peers."""
