// The clipboard API needs HTTPS, which a table on the LAN does not have.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.parentElement.querySelector(".link-box").select();
  if (!document.execCommand("copy")) return;
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy";
  }, 2000);
});
