// Tells a browser that is older than Paddock supports. It is a plain ES2015 script, so that such a browser can run it.
(() => {
  const DISMISSED = "old-browser-dismissed";
  // The last of these came in Firefox 121, Safari 16.4 and Chrome 120.
  const supported = ["selector(:has(a))", "(width: 1lh)", "(opacity: pow(1, 1))"].every((test) => CSS.supports(test));
  // The stream view runs in OBS's older Chromium, and must never broadcast a warning.
  if (supported || document.body.classList.contains("stream") || sessionStorage.getItem(DISMISSED)) return;

  const notice = Object.assign(document.createElement("p"), {
    className: "old-browser",
    textContent:
      "This browser is too old for Paddock, so parts of the page may be missing or not work. " +
      "Please update it: Paddock needs iOS or Safari 16.4, Chrome or Edge 120, or Firefox 121. ",
  });
  notice.setAttribute("role", "alert");
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Carry on anyway" });
  button.addEventListener("click", () => {
    sessionStorage.setItem(DISMISSED, "true");
    notice.remove();
  });
  notice.appendChild(button);
  document.body.appendChild(notice);
})();
