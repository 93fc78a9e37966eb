// Runs before a test's pages do. Playwright checks where a click begins and not where it ends, so an update that moved
// a button in between would lose the click. Here frames from the server wait for that instant, and for axe.
(() => {
  const PATIENCE_MS = 60_000;
  const held = [];
  let holding = false;

  /** For an answer to a command or for a dialog's content, from a server that is in a state to send them. */
  function isWaiting() {
    const page = document.body?.dataset ?? {};
    if (!("connected" in page) || !document.getElementById("connection")?.hidden) return false;
    const pending = sessionStorage.getItem(`pending:${page.path}`) ?? "[]";
    return pending !== "[]" || document.querySelector("dialog[open][data-panel]:not([aria-label])");
  }

  window.steady = {
    msBetweenClicks: 2_000,
    hold() {
      holding = true;
    },
    release() {
      holding = false;
      for (const [socket, data] of held.splice(0)) socket.dispatchEvent(new MessageEvent("message", { data }));
    },
    async settled() {
      const deadline = performance.now() + PATIENCE_MS;
      while (isWaiting()) {
        if (performance.now() > deadline) throw new Error("A command was never answered, or a dialog never drawn");
        await new Promise((resume) => setTimeout(resume, 10));
      }
    },
  };

  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", (event) => {
        if (!holding) return;
        event.stopImmediatePropagation();
        held.push([this, event.data]);
      });
    }
  };

  // Tests press faster than people do, so each click is dated well after the last, unless a test wants a double tap.
  let clickedAt = 0;
  const date = (event) => {
    clickedAt += steady.msBetweenClicks;
    Object.defineProperty(event, "timeStamp", { value: clickedAt });
  };
  addEventListener("click", date, true);

  const isDragged = (target) => target.closest("[role=application]");
  addEventListener("pointerdown", ({ target }) => isDragged(target) || steady.hold(), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(steady.release), true);
})();
