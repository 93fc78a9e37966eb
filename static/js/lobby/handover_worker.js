// Answers for this address once its tunnel is gone, and sends the browser on to the new one with proof of its seat.
// The key never leaves the browser, and the proof is good only at the address that it is sent to.
const bytes = (text) => new TextEncoder().encode(text);

async function proof(seat, destination) {
  const stored = await (await caches.open("handover")).match(seat);
  if (!stored) return "none";
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(await stored.text()), algorithm, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(destination)));
  return `${seat}.${Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const seat = url.pathname.match(/\/(\d+\.\d+)$/)?.[1];
  const destination = url.searchParams.get("to");
  if (event.request.mode !== "navigate" || !seat || !/^https?:\/\//.test(destination)) return;
  event.respondWith(proof(seat, destination).then((token) => Response.redirect(`${destination}/return/${token}`)));
});
