// Has the service worker keep this release, and moves on to a new one when that costs nothing.

const workers = navigator.serviceWorker; // there is none on plain http, other than on localhost
const firstAddress = location.href; // its "#" part is removed once it has been followed
let isUntouched = true;

for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, () => (isUntouched = false), true);

// A new release takes control only when all its files are kept. If play has begun, it waits for
// the next visit.
if (workers?.controller) {
  workers.addEventListener("controllerchange", () => {
    if (!isUntouched) return;
    history.replaceState(null, "", firstAddress);
    location.reload();
  });
  workers.ready.then((registration) => registration.update()).catch(() => {}); // the host may be gone
}

/** Called once Python has started, so that the browser need not download anything twice. */
export function keepOffline() {
  workers?.register(new URL("../service-worker.js", import.meta.url)).catch(() => {}); // play goes on
}
