"""The pages on which a host sets a damaged match or tournament aside."""
