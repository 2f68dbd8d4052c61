"""Where the class server was first released. It is now `gamecore.classroom`."""
