// Runs before a test's pages do. Playwright checks where a click begins and not where it ends, so an update that moved
// a button in between would lose the click. Here frames from the server wait for that instant, and for axe.
(() => {
  const waiting = [];
  let holding = false;

  window.steady = {
    hold() {
      holding = true;
    },
    release() {
      holding = false;
      for (const [socket, data] of waiting.splice(0)) socket.dispatchEvent(new MessageEvent("message", { data }));
    },
    /** Every command has been answered and every dialog drawn, or else the server is in no state to do either. */
    settled() {
      const page = document.body?.dataset ?? {};
      if (!("connected" in page) || !document.getElementById("connection")?.hidden) return true;
      const pending = sessionStorage.getItem(`pending:${page.path}`) ?? "[]";
      return pending === "[]" && !document.querySelector("dialog[open][data-panel]:not([aria-label])");
    },
  };

  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", (event) => {
        if (!holding) return;
        event.stopImmediatePropagation();
        waiting.push([this, event.data]);
      });
    }
  };

  const isDragged = (target) => target.closest("[role=application]");
  addEventListener("pointerdown", ({ target }) => isDragged(target) || steady.hold(), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(steady.release), true);
})();
