def pytest_collectstart(collector):
    """nbval compares an output's text. The HTML that is stored with it is made from that text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
