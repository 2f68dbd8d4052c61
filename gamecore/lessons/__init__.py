"""Reading a notebook: its sections, prose and links, and running its cells with no kernel."""
