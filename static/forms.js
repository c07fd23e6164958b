// Keys, drafts and other small help for forms.

const isTyping = (target) => target.matches("textarea, select, input:not([type=radio], [type=checkbox])");

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) {
    const box = document.querySelector("[data-reason]");
    box.hidden = false;
    for (const button of box.querySelectorAll("button")) button.hidden = button.value !== opener.dataset.opens;
    box.querySelector("textarea").focus();
  }
  const copier = target.closest("[data-copy]");
  if (copier) {
    getSelection().selectAllChildren(copier.previousElementSibling);
    await navigator.clipboard?.writeText(copier.previousElementSibling.textContent);
    copier.textContent = navigator.clipboard ? "Copied" : "Press Ctrl-C";
  }
});

// By default htmx shows nothing when a request fails.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("offline").hidden = detail.successful !== false && !detail.failed;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("offline").hidden = false));

// What was typed survives a reload or an expired sign-in. It is forgotten once the server says that it was saved.
const SENT = "draft-sent";
if (sessionStorage[SENT] && document.querySelector(".notice.success")) sessionStorage.removeItem(sessionStorage[SENT]);
for (const form of document.querySelectorAll("form[data-draft]")) {
  const key = `draft:${document.body.dataset.account}:${location.pathname}${location.search}:${form.dataset.draft}`;
  const boxes = [...form.querySelectorAll("textarea, select, input[type=text]")];
  const draft = JSON.parse(sessionStorage[key] ?? "{}");
  for (const box of boxes.filter(({ name }) => name in draft)) {
    box.value = draft[box.name];
    for (let holder = box; (holder = holder.parentElement.closest("details, [data-reason]")); ) {
      if (box.value) holder.matches("details") ? (holder.open = true) : (holder.hidden = false);
    }
  }
  form.addEventListener("input", ({ target }) => {
    if (!boxes.includes(target)) return;
    draft[target.name] = target.value;
    sessionStorage[key] = JSON.stringify(draft);
  });
  form.addEventListener("submit", () => (sessionStorage[SENT] = key));
}
