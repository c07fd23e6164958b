// Keys and other small help for forms.

import "./drafts.js";

const isTyping = (target) => target.matches("textarea, select, input:not([type=radio], [type=checkbox])");

document.addEventListener("keydown", (event) => {
  if (localStorage.keys === "off" || event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const cannotStartAnAmount = /^[qs]$/i.test(event.key) && event.target.matches("[data-answer] .holds-number input") && !event.target.value;
  if (isTyping(event.target) && !cannotStartAnAmount) return;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
});

// Enter would press the form's first button, which gives an answer.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-reason] input")) return;
  event.preventDefault();
  event.target.closest("[data-reason]").querySelector(".actions button:not([hidden])").click();
});

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) {
    const box = document.querySelector("[data-reason]");
    box.hidden = false;
    for (const button of box.querySelectorAll(".actions button")) button.hidden = button.value !== opener.dataset.opens;
    box.querySelector("textarea").focus();
  }
  const copier = target.closest("[data-copy]");
  if (copier) {
    getSelection().selectAllChildren(copier.previousElementSibling);
    await navigator.clipboard?.writeText(copier.previousElementSibling.textContent);
    copier.textContent = navigator.clipboard ? "Copied" : "Press Ctrl-C";
  }
});

// Text copied from a PDF can hold NUL, which shows as nothing, and for which the server would refuse the whole form.
document.addEventListener("input", ({ target }) => {
  if (target.value?.includes?.("\0")) target.value = target.value.replaceAll("\0", "");
}, { capture: true });

// By default htmx shows nothing when a request fails.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("offline").hidden = detail.successful !== false && !detail.failed;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));

// A page reloads when its job ends. That must not cancel a click that is already on its way to another page.
// A download also looks like leaving, so the page follows its job again after a while.
const LEAVING_MS = 10_000;
let leftAt = -Infinity;
addEventListener("beforeunload", () => (leftAt = performance.now()));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.detail.xhr.getResponseHeader("HX-Refresh") && performance.now() - leftAt < LEAVING_MS) event.preventDefault();
});

// Someone who dictates to their computer must be able to turn single keys off.
const keys = document.querySelector("[data-keys]");
const showKeys = () => document.body.classList.toggle("no-keys", localStorage.keys === "off");
showKeys();
if (keys) {
  keys.checked = localStorage.keys !== "off";
  keys.addEventListener("change", () => ((localStorage.keys = keys.checked ? "on" : "off"), showKeys()));
}

// An amount can be typed at once. On a touch screen that would only cover the facts with a keyboard.
const box = document.querySelector("[data-answer] :is(input:not([type=hidden]), select, textarea)");
if (box && isTyping(box) && matchMedia("(pointer: fine)").matches) box.focus({ preventScroll: true });
document.addEventListener("keydown", ({ key, target }) => key === "Escape" && isTyping(target) && target.blur());
