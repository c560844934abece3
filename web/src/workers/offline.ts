// The service worker: keeps a copy of the whole site, so that it works offline.
//
// A new version waits until every tab of the old one has closed, so that no tab mixes the two.

export {};
declare const self: ServiceWorkerGlobalScope;
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

// Another copy of the site may share this origin.
const PREFIX = `zxtower ${self.registration.scope} `;
const CACHE = PREFIX + SITE_VERSION;

self.addEventListener("install", (event) => {
  const requests = ["./", ...SITE_FILES].filter((name) => name !== "index.html");
  const fresh = requests.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

self.addEventListener("activate", (event) => {
  const dropOldVersions = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(dropOldVersions());
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(address, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
