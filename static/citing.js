// Passages in a form. The server checks each selection's offsets against its words.

import "./source-pane.js";

const ranges = new WeakMap();

function paint() {
  const chips = [...document.querySelectorAll(".chips li")];
  CSS.highlights?.set("cited", new Highlight(...chips.flatMap((chip) => ranges.get(chip) ?? [])));
}

function changed(citing) {
  paint();
  citing.closest("form").dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("source:cite", ({ detail: { citing, passage, range } }) => {
  const sent = JSON.stringify(passage);
  // A selection that overlaps an earlier one is a second try at it.
  for (const input of citing.querySelectorAll(".chips input")) {
    if (input.value === sent) return;
    const old = JSON.parse(input.value);
    if (old.source === passage.source && old.start < passage.end && passage.start < old.end) input.closest("li").remove();
  }
  const chip = citing.querySelector("template").content.firstElementChild.cloneNode(true);
  chip.querySelector("input").value = sent;
  chip.querySelector("q").textContent = passage.quote;
  citing.querySelector(".chips").append(chip);
  ranges.set(chip, range);
  changed(citing);
});

document.addEventListener("click", ({ target }) => {
  const citing = target.closest("[data-remove]")?.closest("[data-citing]");
  if (!citing) return;
  getSelection().removeAllRanges();
  target.closest("li").remove();
  citing.querySelector(".chips button, input:not([type=hidden]), .actions button")?.focus();
  changed(citing);
});
