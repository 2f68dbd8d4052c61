// Large type for the back of the room.
import { byId } from "./dom.js";
import { openProgress } from "./progress.js";

export function offerProjector() {
  const settings = openProgress(".settings");
  function project() {
    const on = settings.read().projector === true;
    document.documentElement.classList.toggle("projector", on);
    byId("projector").setAttribute("aria-pressed", String(on));
    dispatchEvent(new Event("resize")); // the boards have another size of type to fit
  }
  byId("projector").onclick = () => {
    settings.change((saved) => (saved.projector = !saved.projector));
    project();
  };
  project();
}
