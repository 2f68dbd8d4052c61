"""The class server: the same lessons for a room of phones, with no kernel for any of them."""
