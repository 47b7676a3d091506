// Keeps one whole release, so that the page starts at once and works with no network.
// The builder puts RELEASE, FILES and POLICY above this.

/* global RELEASE, FILES, POLICY */

const { scope } = self.registration;
const PREFIX = `noughts:${scope} `; // no other site's scope begins with ours and then a space
const CACHE = PREFIX + RELEASE;
const HOMES = [scope, `${scope}index.html`];

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
self.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = HOMES.includes(address) ? `${scope}${RELEASE}/index.html` : address;
  if (file.startsWith(scope)) event.respondWith(answer(file, event.request));
});

/** If any file is missing, this fails, and the release that was here stays. */
async function keepRelease() {
  const responses = await Promise.all(FILES.map((name) => fetchWhole(scope + name)));
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name, number) => cache.put(scope + name, responses[number])));
  await self.skipWaiting();
}

/** A file in a folder never changes, so any copy will do. It gets the policy, which workers need. */
async function fetchWhole(url) {
  const isFixed = url.slice(scope.length).includes("/");
  let response = isFixed && ((await kept(url)) ?? (await fetch(url, { cache: "force-cache" })));
  if (!response?.ok) response = await fetch(url, { cache: "reload" });
  if (!response.ok) throw new Error(`${url} is missing`);
  const headers = { "Content-Type": response.headers.get("Content-Type"), "Content-Security-Policy": POLICY };
  return new Response(await response.blob(), { headers });
}

/** The release before this one stays too, for a tab in which it is still being played. */
async function dropOldReleases() {
  const others = (await ourCaches()).filter((name) => name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(file, request) {
  return (await kept(file)) ?? fetch(request);
}

async function kept(url) {
  for (const cacheName of (await ourCaches()).reverse()) {
    const response = await caches.match(url, { cacheName });
    if (response) return response;
  }
  return null;
}

/** The names of this site's caches, the oldest first. */
async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}
