// Sends an upload form when its file is chosen, and says how that is going. `fetch` cannot report progress.
import { csrfToken } from "../csrf.js";
import { bus } from "../table/socket.js";

const MEGABYTE = 1024 * 1024;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function refusalOf(request, file) {
  if (request.status === 413)
    return `This file (${(file.size / MEGABYTE).toFixed(1)} MB) is more than the proxy in front of Paddock lets through. Choose a smaller one, or ask the host to raise the proxy’s upload limit (in nginx, client_max_body_size).`;
  if (request.getResponseHeader("Content-Type")?.startsWith("text/plain")) return request.responseText;
  if (request.status === 403) return "The upload was turned away. Reload the page and try again.";
  if (request.status) return `The server could not take the upload (error ${request.status}). Try again.`;
  return "The upload was cut off. Check your connection; if it happens again, a proxy’s upload limit may be too low.";
}

function upload(form, input) {
  const [file] = input.files;
  const status = form.querySelector(".upload-status");
  const refuse = (textContent) => status.replaceChildren(element("p", { className: "refusal", textContent }));
  const body = new FormData(form);
  input.value = ""; // so that choosing the same file again is a change
  if (file.size > form.dataset.megabytes * MEGABYTE)
    return refuse(`That file is too large. The limit is ${form.dataset.megabytes} MB.`);

  const words = element("p", { className: "hint", textContent: `Sending ${file.name}…` });
  const bar = element("progress", { value: 0, ariaLabel: "Upload" });
  status.replaceChildren(words, bar);
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { value: loaded / total });
  request.upload.onload = () => {
    words.textContent = `Preparing ${file.name}…`;
    bar.removeAttribute("value");
  };
  request.onloadend = () => {
    if (request.status !== 204) return refuse(refusalOf(request, file));
    status.replaceChildren(element("p", { className: "hint", textContent: `Uploaded ${file.name}.` }));
    bus.emit("uploaded", form);
  };
  request.open("POST", form.dataset.upload);
  request.setRequestHeader("X-CSRFToken", csrfToken());
  request.send(body);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-upload] [type=file]") && target.files.length) upload(target.form, target);
});

document.addEventListener("submit", (event) => {
  if (event.target.dataset.upload) event.preventDefault();
});
