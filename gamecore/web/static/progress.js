// One notebook's progress in the browser. docs/formats.md gives the format.
function openProgress(notebook, onFailure) {
  const key = `gamecore/${document.documentElement.dataset.learner}/${notebook}`;
  let memory = { version: 1, steps: {} };
  let writable = true;

  // Read afresh each time, since another tab may have written.
  function read() {
    try {
      const stored = JSON.parse(localStorage.getItem(key));
      if (stored?.version > 1) writable = false; // a newer release's: leave it whole
      else if (writable && stored?.steps?.constructor === Object) memory = stored;
    } catch {
      // Blocked or damaged storage costs the progress, not the lesson.
    }
    return memory;
  }

  function change(edit) {
    edit(read());
    try {
      if (writable) localStorage.setItem(key, JSON.stringify(memory));
    } catch {
      writable = false;
      onFailure?.();
    }
  }

  const clear = () => change((progress) => Object.assign(progress, { at: undefined, steps: {} }));
  return { read, change, clear };
}
