"""Friends' tables on a laptop, for the phones on its Wi-Fi."""

import secrets
from argparse import Namespace

from gameclass.addresses import addresses
from gameclass.friends.hall import Hall
from gameclass.friends.handlers import Opening, TablePage, TableSocket, Venue, routes
from gameclass.pages import listen
from gamecore.hosts import ports, system
from gamecore.text import _


async def serve(arguments: Namespace) -> None:
    listeners = ports.listen(arguments.host, arguments.port, 8900)
    host, port = listeners[0].getsockname()[:2]
    folder = arguments.data or system.data_folder() / "tables"
    hall, key = Hall(folder, str(port), seed=arguments.seed), secrets.token_hex(16)
    # Asked afresh, as the Wi-Fi may come up late.
    venue = Venue(lambda: hall, "/", lambda: f"http://{addresses(host)[0]}:{port}")
    server = listen(listeners, routes(venue, Opening, TablePage, TableSocket), key=key)
    stop, table = ports.stop_signal(), hall.open()
    hall.wake()
    own = f"http://127.0.0.1:{port}" if host == "0.0.0.0" else venue.origin()
    ports.announce(f"{own}/?key={key}", arguments)
    invitation = f"{venue.origin()}/{table.id}"
    print(_("Bạn bè dùng chung Wi-Fi vào địa chỉ này:"), invitation, sep="\n", flush=True)
    await stop.wait()
    server.stop()
