// What was entered survives a reload or an expired sign-in. It is forgotten once the server says that it was saved.
// It is kept for the tab alone, since a ward's computer is shared.

const SENT = "draft-sent";
const forms = () => [...document.querySelectorAll("form[data-draft]")];
const keyOf = (form) => `draft:${document.body.dataset.account}:${location.pathname}${location.search}:${form.dataset.draft}`;
const entriesOf = (form) => [...new FormData(form)].filter(([name, value]) => name !== "csrfmiddlewaretoken" && typeof value === "string");

function say(form, tone, text) {
  form.prepend(Object.assign(document.createElement("p"), { className: `notice ${tone}`, role: "status", textContent: text }));
}

function fill(form, draft) {
  for (const control of form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file])")) {
    const values = draft.getAll(control.name);
    if (control.type === "radio" || control.type === "checkbox") control.checked = values.includes(control.value);
    else if (values.length) control.value = values[0];
    const isSet = "checked" in control && control.type !== "text" ? control.checked : control.value;
    for (let holder = control; isSet && (holder = holder.parentElement.closest("details, [data-reason]")); ) {
      holder.matches("details") ? (holder.open = true) : (holder.hidden = false);
    }
  }
}

// Only the server can draw the rows and passages that a draft may hold.
async function redrawn(form, draft) {
  const body = new URLSearchParams([...draft, ["redraw", ""], ["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value]]);
  const reply = await fetch(form.getAttribute("action") || location.href, { method: "POST", body }).catch(() => null);
  const next = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(form.getAttribute("id"));
  if (!next) return form;
  form.replaceWith(next);
  htmx.process(next);
  return next;
}

async function restore(form, wasSent) {
  const stored = sessionStorage[keyOf(form)];
  if (form.querySelector(".notice.error")) return; // The server has sent back what was entered.
  const differs = stored && stored !== JSON.stringify(entriesOf(form));
  if (differs) {
    const draft = new URLSearchParams(JSON.parse(stored));
    if (form.hasAttribute("id")) form = await redrawn(form, draft);
    fill(form, draft);
  }
  if (wasSent) say(form, "warning", `What you last sent from this page was not saved. ${differs ? "It is still here: send it again." : "Send it again."}`);
  else if (differs) say(form, "info", "Your draft is restored. It is not saved yet.");
}

const sent = sessionStorage[SENT], wasSaved = document.querySelector("main > .notice.success");
const waitingToSignIn = document.querySelector("[data-draft-kept]");
if (waitingToSignIn) waitingToSignIn.hidden = !sent;
else sessionStorage.removeItem(SENT);
if (sent && wasSaved) sessionStorage.removeItem(sent);
for (const form of forms()) restore(form, !wasSaved && sent === keyOf(form));

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-draft]");
  // After every other listener, since one may clear a box that this one replaces.
  if (form) setTimeout(() => sessionStorage.setItem(keyOf(form), JSON.stringify(entriesOf(form))));
});
document.addEventListener("submit", ({ target, submitter }) => {
  if (target.matches("[data-draft]") && !["add", "without", "redraw"].includes(submitter?.name)) sessionStorage[SENT] = keyOf(target);
  if (target.matches("[data-signs-out]")) sessionStorage.clear();
});
