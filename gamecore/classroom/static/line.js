
// Keeps a board on a websocket. A press stays in the outbox until the server has answered it, and
// is sent again after a reconnection; it names its screen, so it can't count twice.
{
  const $ = (id) => document.getElementById(id);
  const SILENCE = 5000;
  const origin = location.origin.replace("http", "ws");
  const address = `${origin}${$("board").dataset.socket}?page=${Math.random()}`;
  const outbox = new Map();
  let socket, retry, shown;
  let [serial, heard, failures] = [0, 0, 0];

  function post(message) {
    if (!outbox.size) heard = Date.now();
    const id = ++serial;
    outbox.set(id, JSON.stringify({ ...message, id }));
    if (socket?.readyState === WebSocket.OPEN) socket.send(outbox.get(id));
    if (message.press && message.press !== "tick") setTimeout(() => ($("sending").hidden &&= !outbox.has(id)), AT_ONCE);
  }

  const board = mount($("board"), post);

  function show(screen, answers) {
    // An error stays up until the next press, whatever is pushed meanwhile.
    if (!answers && screen.number === shown?.number) screen.error ||= shown.error;
    const place = () => document.querySelector("[aria-current=step]")?.textContent;
    const was = place();
    board.show((shown = screen), answers);
    if (place() !== was) {
      document.querySelector("[aria-current=step]")?.scrollIntoView({ inline: "center", block: "nearest" });
      scrollTo(0, 0);
    }
    if (answers && screen.error) document.querySelector(".gc-error").scrollIntoView({ block: "nearest" });
  }

  function connect() {
    clearTimeout(retry);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    heard = Date.now();
    socket = new WebSocket(address);
    socket.onopen = () => outbox.forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => {
      const screen = JSON.parse(data);
      const pressed = outbox.get(screen.ack)?.includes('"press"') ?? false;
      outbox.delete(screen.ack);
      [heard, failures] = [Date.now(), 0];
      $("lost").hidden = true;
      $("sending").hidden ||= !outbox.size;
      show(screen, pressed);
    };
    socket.onclose = ({ code }) => {
      $("lost").hidden = false;
      if (code === 1009) location.reload(); // what is in the outbox is too big ever to be taken
      // Spread out, so that a class doesn't come back all at once.
      const wait = Math.min(300 * 2 ** failures++, 3000) * (0.5 + Math.random());
      if (code !== 4001) retry = setTimeout(connect, wait);
      else socket = null;
    };
  }

  // A phone that slept or lost its Wi-Fi may hold a socket that looks open and is dead.
  function check(woken) {
    const silent = Date.now() - heard > SILENCE * (1 + failures);
    if (!socket) return woken && connect();
    if (silent && (outbox.size || socket.readyState === WebSocket.CONNECTING)) {
      $("lost").hidden = false;
      failures = Math.min(failures + 1, 3);
      connect();
    } else if (!outbox.size && (woken || Date.now() - heard > 3 * SILENCE)) post({});
  }
  setInterval(check, 1000, false);
  for (const type of ["online", "visibilitychange"]) addEventListener(type, () => document.hidden || check(true));

  // A presenter's clicker works wherever the focus is.
  addEventListener("keydown", (event) => {
    if (event.target !== document.body || event.repeat) return;
    document.querySelector(`[data-key="${event.code}"]`)?.click();
  });

  history.replaceState(null, "", location.pathname);
  const first = JSON.parse($("first").textContent);
  if (first) show(first, false);
  connect();
}
