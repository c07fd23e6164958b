// Places in a source's text. Offsets count code points, as the server's do; the browser's count UTF-16 units.

export const spanOf = (text) => text.split("-").map(Number);
export const blocksIn = (text) => [...text.querySelectorAll("[data-start]")];
const length = (words) => [...words].length;

function offsetIn(block, node, offset) {
  const before = new Range();
  before.selectNodeContents(block);
  before.setEnd(node, offset);
  return Number(block.dataset.start) + length(before.toString());
}

function pointAt(blocks, offset) {
  const block = blocks.findLast((each) => each.dataset.start <= offset) ?? blocks[0];
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let left = Math.max(offset - block.dataset.start, 0);
  while (walker.nextNode()) {
    const letters = [...walker.currentNode.data];
    if (left < letters.length) return [walker.currentNode, letters.slice(0, left).join("").length];
    left -= letters.length;
  }
  return [block, block.childNodes.length];
}

export function rangeOf(blocks, [start, end = start + 1]) {
  const range = new Range();
  range.setStart(...pointAt(blocks, start));
  range.setEnd(...pointAt(blocks, end));
  return range;
}

export function passageOf(text, range) {
  const parts = blocksIn(text).filter((block) => range.intersectsNode(block)).map((block) => {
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

// The spans of a block's words or sentences.
export function unitsIn(block, granularity) {
  let offset = Number(block.dataset.start);
  return [...new Intl.Segmenter("en", { granularity }).segment(block.textContent.replaceAll("\n", " "))].flatMap((unit) => {
    const start = offset, words = unit.segment.trimEnd();
    offset += length(unit.segment);
    return words && unit.isWordLike !== false ? [[start, start + length(words)]] : [];
  });
}

// The word or sentence that comes next after an offset, or last before it.
export function unitFrom(blocks, offset, granularity, forwards) {
  const here = Math.max(blocks.findLastIndex((block) => block.dataset.start <= offset), 0);
  for (const block of forwards ? blocks.slice(here) : blocks.slice(0, here + 1).reverse()) {
    const units = unitsIn(block, granularity);
    const unit = forwards ? units.find(([, end]) => end > offset) : units.findLast(([start]) => start < offset);
    if (unit) return unit;
  }
}
