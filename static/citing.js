// Selecting words in a source cites them. Offsets count code points, as the server's do, and the server checks them.

const citing = document.querySelector("[data-citing]");
const highlight = window.Highlight && new Highlight();
if (highlight) CSS.highlights.set("cited", highlight);
const ranges = new WeakMap();

function offsetIn(block, node, offset) {
  const before = new Range();
  before.selectNodeContents(block);
  before.setEnd(node, offset);
  return Number(block.dataset.start) + [...before.toString()].length;
}

function selected(text, range) {
  const parts = [...text.children].filter((block) => range.intersectsNode(block)).map((block) => {
    const part = new Range();
    part.selectNodeContents(block);
    if (block.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
    if (block.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
    return { block, part };
  }).filter(({ part }) => part.toString().trim());
  if (!parts.length) return null;
  const [first, last] = [parts[0], parts.at(-1)];
  return {
    source: text.dataset.source,
    start: offsetIn(first.block, first.part.startContainer, first.part.startOffset),
    end: offsetIn(last.block, last.part.endContainer, last.part.endOffset),
    quote: parts.map(({ part }) => part.toString()).join(" "),
  };
}

function remove(chip) {
  highlight?.delete(ranges.get(chip) ?? new Range());
  chip.remove();
}

function cite() {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const text = [...document.querySelectorAll("[data-source]")].find((each) => each.contains(selection.anchorNode));
  const passage = text && selected(text, range);
  if (!passage) return;
  // A selection that overlaps an earlier one is a second try at it.
  for (const chip of citing.querySelectorAll(".chips li")) {
    const old = JSON.parse(chip.querySelector("input").value);
    if (old.source === passage.source && old.start < passage.end && passage.start < old.end) remove(chip);
  }
  const chip = citing.querySelector("template").content.firstElementChild.cloneNode(true);
  chip.querySelector("input").value = JSON.stringify(passage);
  chip.querySelector("q").textContent = passage.quote;
  citing.querySelector(".chips").append(chip);
  ranges.set(chip, range);
  highlight?.add(range);
}

if (citing) {
  let pending;
  document.addEventListener("pointerup", () => setTimeout(cite));
  // Keyboards and touch handles change a selection without any pointer being lifted.
  document.addEventListener("selectionchange", () => {
    clearTimeout(pending);
    pending = setTimeout(cite, 600);
  });
  citing.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-remove]")) return;
    getSelection().removeAllRanges();
    remove(target.closest("li"));
  });
}

// Bring the passage into view within its own pane, and leave the page where it is.
const pane = document.querySelector(".source");
const wanted = Number(location.hash.replace("#at-", "") || NaN);
const linked = [...document.querySelectorAll("[data-start]")].findLast((block) => Number(block.dataset.start) <= wanted);
const first = linked?.querySelector("mark") ?? linked ?? pane?.querySelector("mark");
if (first) pane.scrollTop = first.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2.5;
