// Forms with rows. The server redraws them, and its answer is merged into the page, so that focus, open sections
// and whatever was typed meanwhile all stay.

const status = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
status.setAttribute("hx-encoding", "multipart/form-data");
document.querySelector("main").append(status);

const CONTROLS = "input:not([type=hidden]), select, textarea";
const touched = new Set(); // Since the request in flight was sent.
const keyOf = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? node.getAttribute?.("name") ?? node.className ?? ""}`;

function merge(old, next) {
  if (!old.attributes) return void (old.nodeValue = next.nodeValue);
  if (old.matches("[data-citing]")) return;
  const kept = touched.has(old.name) || (old === document.activeElement && old.type === "date");
  const { value, checked } = kept ? old : next;
  for (const { name } of [...old.attributes]) if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value && !(kept && name === "value")) old.setAttribute(name, value);
  const spare = [...old.childNodes];
  const pairs = [...next.childNodes].map((child) => {
    const at = spare.findIndex((each) => keyOf(each) === keyOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  for (const each of spare) each.remove();
  pairs.forEach(([twin, child], at) => {
    if (old.childNodes[at] !== (twin ?? child)) old.insertBefore(twin ?? child, old.childNodes[at] ?? null);
    if (twin) merge(twin, child);
  });
  if (!old.matches(CONTROLS)) return;
  if (old.value !== value) old.value = value;
  if (old.type === "radio" || old.type === "checkbox") old.checked = checked;
}

async function send(form, action, target, control) {
  const id = form.getAttribute("id"), values = new FormData(form);
  values.set(action, target);
  touched.clear();
  let reply;
  status.addEventListener("htmx:afterRequest", ({ detail }) => (reply = detail.xhr), { once: true });
  await htmx.ajax("POST", form.getAttribute("action") || location.href, { source: status, values, swap: "none" }).catch(() => {});
  const next = reply?.status === 200 && new DOMParser().parseFromString(reply.responseText, "text/html").getElementById(id);
  form.querySelector(".unsent")?.remove();
  if (!next) {
    const notice = Object.assign(document.createElement("p"), { className: "notice error unsent", role: "alert" });
    notice.textContent = "The form could not be updated. What you typed is still here: try again in a moment.";
    return (control?.closest("fieldset") ?? form).append(notice);
  }
  const before = new Set([...form.querySelectorAll(CONTROLS)].map(({ name }) => name));
  const focused = document.activeElement, holder = control?.closest(".row")?.parentElement;
  merge(form, next);
  if (control?.matches("button")) {
    const fresh = [...form.querySelectorAll(CONTROLS)].find(({ name }) => !before.has(name) && !name.endsWith("-join"));
    const adder = holder?.isConnected && [...holder.querySelectorAll(".add")].at(-1);
    (action === "without" ? adder || form.querySelector(".add") : fresh ?? document.getElementById(control.id))?.focus();
    status.textContent = control.dataset.says;
  } else if (document.activeElement === document.body && focused.name) {
    document.getElementById(focused.id)?.focus();
  }
  form.dispatchEvent(new Event("input", { bubbles: true })); // So that the draft has the new rows.
}

let turn = Promise.resolve(), waiting = 0, pause;
function redraw(form, action = "redraw", target = "", control = null) {
  clearTimeout(pause);
  waiting += 1;
  form.dataset.busy = "";
  turn = turn.then(() => send(form, action, target, control)).catch(console.error).then(() => form.toggleAttribute("data-busy", --waiting > 0));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (button?.matches("[data-says]")) redraw(button.form, button.name, button.value, button);
  if (button?.matches("[data-clear]")) {
    const tick = button.parentElement.querySelector(":checked");
    tick.checked = false;
    tick.focus();
    tick.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !target.matches(CONTROLS)) return;
  // A value is either typed or picked, and the later one stands.
  const value = target.closest("[data-value]");
  if (value && !target.closest(".states")) {
    for (const tick of value.querySelectorAll(".states :checked")) (tick.checked = false), touched.add(tick.name);
  } else if (value?.matches("div") && target.checked) {
    const box = value.querySelector(CONTROLS);
    (box.value = ""), touched.add(box.name);
  }
  touched.add(target.name);
  if (target.matches("[data-redraws]")) redraw(form, "redraw", "", target);
  else if (target.closest("[data-live]")) clearTimeout(pause), (pause = setTimeout(redraw, 500, form));
});

document.addEventListener("submit", () => clearTimeout(pause));
document.querySelector("form [aria-invalid=true]:not(fieldset), form fieldset[aria-invalid=true] input")?.focus();
