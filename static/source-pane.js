// A window onto a source: it loads more as it is scrolled, and is searched and selected from.

import { load, showPage } from "./source-pages.js";
import { blocksIn, passageOf, rangeOf, spanOf, unitFrom } from "./source-text.js";

const MOST_PARTS = 12;
const ARROWS = { ArrowUp: ["sentence", false], ArrowDown: ["sentence", true], ArrowLeft: ["word", false], ArrowRight: ["word", true] };
const current = () => document.querySelector("source-pane");
const openForm = () => [...document.querySelectorAll("[data-citing]")].find((each) => each.getClientRects().length);
const highlight = (name, ranges) => CSS.highlights?.set(name, new Highlight(...ranges));

class Pane extends HTMLElement {
  $ = (selector) => this.querySelector(selector);
  hits = [];
  turn = 0;

  connectedCallback() {
    if (this.text) return;
    [this.text, this.drawer, this.chooser, this.query] = [".text", ".drawer", "select", "[type=search]"].map(this.$);
    this.memory = `place:${document.body.dataset.account}:${this.dataset.base}`;
    this.cited = [...this.chooser.options].flatMap(({ value, dataset }) => dataset.marks.split(",").filter(Boolean).map((at) => [spanOf(at), value]));
    this.$("[data-do=passage]").hidden = this.cited.length < 2;
    this.shown = this.chooser.value;
    this.chooser.onchange = () => this.attempt(this.resume(this.chooser.value));
    this.query.oninput = () => this.soon("typing", 200, () => this.search());
    this.text.onscroll = () => this.soon("scrolling", 60, () => this.scrolled());
    for (const type of ["wheel", "pointerdown", "keydown"]) this.addEventListener(type, () => (this.moved = true), { passive: true });
    const link = this.parentElement.querySelector("link");
    if (link.sheet) this.attempt(this.begin());
    else link.onload = () => this.attempt(this.begin());
  }

  soon(name, delay, action) {
    clearTimeout(this[name]);
    this[name] = setTimeout(() => this.attempt(action()), delay);
  }

  async attempt(work) {
    try {
      await work;
    } catch {
      this.$("[role=alert]").hidden = false;
    }
  }

  async ask(path, query, source = this.shown) {
    const html = await load(`${this.dataset.base}${source}/${path}/?${new URLSearchParams(query)}`);
    this.$("[role=alert]").hidden = true;
    return html;
  }

  option = (source) => [...this.chooser.options].find(({ value }) => value === source);
  marks = (source) => ("cited" in this.dataset ? { cited: "" } : { at: this.option(source).dataset.marks });
  holds = (offset) => this.text.firstElementChild.dataset.from <= offset && offset < this.text.lastElementChild.dataset.to;

  // With nothing cited, the place is the one that the reader last chose. It never follows from a hidden passage.
  begin() {
    if (/^#at-\d+$/.test(location.hash)) return this.go(spanOf(location.hash.slice(4)));
    if (this.cited.length) return this.go(...this.cited[0]);
    const last = sessionStorage[this.memory];
    return this.resume(this.option(last) ? last : this.shown);
  }

  resume(source) {
    const cited = this.cited.find(([, each]) => each === source);
    return this.go(cited?.[0] ?? [Number(sessionStorage[this.memory + source] ?? 0)], source);
  }

  async go(span, source = this.shown) {
    const turn = ++this.turn;
    if (source !== this.shown || !this.holds(span[0])) {
      const html = await this.ask("text", { around: span[0], ...this.marks(source) }, source);
      if (turn !== this.turn) return;
      if (source !== this.shown) this.open(null);
      this.text.innerHTML = html;
      this.chooser.value = this.shown = source;
      this.text.dataset.source = this.option(source).text;
      this.cursor = null;
    }
    const top = rangeOf(blocksIn(this.text), span).getBoundingClientRect().top - this.text.getBoundingClientRect().top;
    this.text.scrollTop = span[0] && this.text.scrollTop + top - (span[1] ? this.text.clientHeight / 3 : 8);
    this.paint();
    await this.scrolled();
  }

  topOffset() {
    const blocks = blocksIn(this.text), edge = this.text.getBoundingClientRect().top + 12;
    return Number((blocks.find((block) => block.getBoundingClientRect().bottom > edge) ?? blocks[0]).dataset.start);
  }

  async scrolled() {
    const { text } = this, turn = this.turn;
    if (this.moved) Object.assign(sessionStorage, { [this.memory]: this.shown, [this.memory + this.shown]: this.topOffset() });
    const down = text.scrollHeight - text.scrollTop < 2 * text.clientHeight && !text.lastElementChild.matches("[data-last]");
    const edge = down ? text.lastElementChild : text.firstElementChild;
    if (this.loading || !(down || (text.scrollTop < text.clientHeight && edge.dataset.part > 0))) return;
    this.loading = true;
    const html = await this.ask("text", { part: Number(edge.dataset.part) + (down ? 1 : -1), ...this.marks(this.shown) }).finally(() => (this.loading = false));
    if (turn === this.turn && edge.isConnected) {
      const before = edge.getBoundingClientRect().top;
      edge.insertAdjacentHTML(down ? "afterend" : "beforebegin", html);
      if (text.children.length > MOST_PARTS && !this.passage) (down ? text.firstElementChild : text.lastElementChild).remove();
      text.scrollTop += edge.getBoundingClientRect().top - before;
      this.paint();
    }
    await this.scrolled();
  }

  open(name) {
    this.opened = name;
    for (const button of this.querySelectorAll("[aria-expanded]")) button.ariaExpanded = button.dataset.do === name;
    this.$("[role=search]").hidden = name !== "search";
    this.list("");
  }

  list(html) {
    this.drawer.innerHTML = html;
    this.drawer.hidden = !html;
    this.drawer.scrollTop = 0;
    this.hits = [...this.drawer.querySelectorAll("[data-hit]")];
    this.hit = this.sought = null;
    this.$("output").value = "";
    this.paint();
  }

  async search(from = 0) {
    const q = this.query.value.trim(), html = q && (await this.ask("search", { q, from }));
    if (q !== this.query.value.trim() || this.opened !== "search") return;
    this.list(html);
    this.sought = q;
    if (this.hits.length) await this.showHit(this.hits[0]);
    else if (q) this.$("output").value = "No match";
  }

  async showHit(hit) {
    if (this.hit) this.hit.ariaCurrent = null;
    (this.hit = hit).ariaCurrent = "true";
    this.drawer.scrollTop = hit.offsetTop - this.drawer.clientHeight / 2;
    this.$("output").value = `${this.hits.indexOf(hit) + 1} of ${this.hits.length}${this.$("[data-further]") ? "+" : ""}`;
    await this.go(spanOf(hit.dataset.hit));
  }

  step(by) {
    clearTimeout(this.typing);
    if (this.sought !== this.query.value.trim()) return this.search();
    const index = this.hits.indexOf(this.hit) + by, further = this.$("[data-further]") ?? this.$(".drawer [data-from]");
    if (index === this.hits.length && further) return this.search(further.dataset.from);
    return this.hit && this.showHit(this.hits.at(index % this.hits.length));
  }

  paint() {
    const blocks = blocksIn(this.text);
    const ranges = (hits) => hits.map((hit) => spanOf(hit.dataset.hit)).filter(([start]) => this.holds(start)).map((span) => rangeOf(blocks, span));
    highlight("found", ranges(this.hits));
    highlight("hit", ranges(this.hit ? [this.hit] : []));
  }

  selected() {
    const selection = getSelection(), inside = selection.rangeCount && this.text.contains(selection.anchorNode);
    this.passage = inside ? passageOf(this.text, selection.getRangeAt(0)) : null;
    this.$(".offer").hidden = !this.passage;
    if (!this.passage) return void (this.cursor = null);
    this.$("[data-do=cite]").hidden = !openForm();
    this.$("[data-do=printed]").hidden = !this.text.querySelector("[data-printable]");
    const ask = this.$("[data-ask]");
    if (ask) Object.assign(ask, { search: new URLSearchParams({ cite: JSON.stringify(this.passage) }), hidden: ask.pathname === location.pathname });
    const from = this.$("[data-from-selection]");
    if (from) from.search = `at=${this.passage.start}-${this.passage.end}`;
  }

  cite() {
    this.selected();
    const citing = this.passage && openForm();
    if (!citing) return false;
    document.dispatchEvent(new CustomEvent("source:cite", { detail: { citing, passage: this.passage, range: getSelection().getRangeAt(0).cloneRange() } }));
    this.$("[aria-live]").textContent = "Cited.";
    return true;
  }

  // `anchor` stays put while Shift moves `focus`.
  select(anchor, focus = anchor) {
    const blocks = blocksIn(this.text);
    getSelection().removeAllRanges();
    getSelection().addRange(rangeOf(blocks, [Math.min(anchor[0], focus[0]), focus[0] < anchor[0] ? anchor[1] : focus[1]]));
    this.selected();
    this.cursor = { anchor, focus };
    const box = rangeOf(blocks, focus).getBoundingClientRect(), frame = this.text.getBoundingClientRect();
    this.text.scrollTop += Math.min(box.top - frame.top - 30, Math.max(box.bottom - frame.bottom + 30, 0));
    this.$("[aria-live]").textContent = this.passage?.quote ?? "";
  }

  selectFirst() {
    const [hit] = this.hit ? spanOf(this.hit.dataset.hit) : [-1];
    this.text.focus();
    this.select(unitFrom(blocksIn(this.text), this.holds(hit) ? hit : this.topOffset(), "sentence", true));
  }

  textKey({ key, shiftKey }) {
    const blocks = blocksIn(this.text), [unit, forwards] = ARROWS[key] ?? [];
    if (key === "Enter" && this.passage) this.cite() || this.$(".offer > :not([hidden])")?.focus();
    else if (key === "Enter" || (unit === "word" && !this.passage)) this.selectFirst();
    else if (unit && this.passage) {
      const whole = [this.passage.start, this.passage.end], { anchor, focus } = this.cursor ?? { anchor: whole, focus: whole };
      // From a whole sentence, a step by word starts at its first word.
      const narrows = unit === "word" && !shiftKey && forwards && /\s/.test(this.passage.quote);
      const from = shiftKey && unit === "word" && focus[0] >= anchor[0] ? unitFrom(blocks, focus[1], unit, false) : focus;
      const next = unitFrom(blocks, narrows ? whole[0] : from[Number(forwards)], unit, forwards);
      if (next) this.select(shiftKey ? anchor : next, next);
    } else return false;
    return true;
  }

  async act(name, button) {
    const { start, end } = this.passage ?? {};
    if (name === "cite") this.cite();
    else if (name === "printed") await showPage(`${this.dataset.base}${this.shown}/pages/?at=${start}-${end}`);
    else if (name === "next" || name === "previous") await this.step(name === "next" ? 1 : -1);
    else if (name === "passage") await this.go(...this.cited[(this.visited = ((this.visited ?? 0) + 1) % this.cited.length)]);
    else if (name === "turn") {
      const box = this.$("[data-turn]"), page = [...box.list.options].find(({ value }) => value === box.value.trim());
      box.setCustomValidity(page ? "" : "No page with text has that number.");
      if (box.reportValidity()) await this.jump([Number(page.dataset.offset)]);
    } else {
      this.open(button && this.opened === name ? null : name);
      if (this.opened === "contents") this.list(await this.ask("contents"));
      if (this.opened === "search") await this.seek();
    }
  }

  seek(from) {
    this.query.focus();
    this.query.select();
    return this.search(from);
  }

  async jump(span, source) {
    if (this.opened === "contents") this.open(null);
    await this.go(span, source);
    this.text.focus();
  }

  async clicked(control) {
    const { dataset } = control;
    if (dataset.do) await this.act(dataset.do, control);
    else if (dataset.go) await this.jump(spanOf(dataset.go), dataset.in);
    else if (dataset.hit) await this.showHit(control);
    else if (dataset.from) await this.seek(dataset.from);
    else if (dataset.page) await showPage(`${this.dataset.base}${this.shown}/pages/${dataset.page}/?at=${this.marks(this.shown).at ?? ""}`);
    else if ("cited" in this.dataset && getSelection().isCollapsed) {
      const range = new Range();
      range.selectNodeContents(control);
      const { start, end } = passageOf(this.text, range);
      document.querySelector("[data-citations]").innerHTML = await this.ask("cited", { at: `${start}-${end}` });
    }
  }

  key(event) {
    const { key, target } = event;
    if (key === "Escape") {
      if (this.text.contains(target) && this.passage) getSelection().removeAllRanges();
      else this.open(null);
      this.text.focus();
    } else if (target === this.query) {
      if (key === "Enter") this.attempt(this.step(event.shiftKey ? -1 : 1));
      else if (key === "ArrowDown" && this.hit) this.selectFirst();
      else return;
    } else if (target.matches("[data-turn]") && key === "Enter") this.attempt(this.act("turn"));
    else if (target.matches("input, select")) return;
    else if (!(target === this.text && this.textKey(event)) && !/^[^\d ]$/.test(key)) return;
    event.preventDefault();
  }
}
customElements.define("source-pane", Pane);

// Caught on the way down, so that the page's one-key shortcuts never see what is meant for the pane.
document.addEventListener("keydown", (event) => {
  const pane = current(), { key, target } = event;
  if (target.closest("dialog.page")) return event.stopPropagation();
  if (!pane || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "/" && (localStorage.keys !== "off" || pane.contains(target)) && !target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    event.preventDefault();
    pane.attempt(pane.act("search"));
  } else if (pane.contains(target) && !/^\d$/.test(key)) {
    event.stopPropagation();
    pane.moved = true;
    pane.key(event);
  }
}, true);

document.addEventListener("click", (event) => {
  const pane = current(), control = event.target.closest("source-pane button, source-pane .text mark, a[data-go]");
  if (!pane || !control || event.ctrlKey || event.metaKey || !pane.option(control.dataset.in ?? pane.shown)) return;
  event.preventDefault();
  pane.attempt(pane.clicked(control));
});

// A press on the offer must not clear the selection that it is for.
let pressed = false;
document.addEventListener("mousedown", (event) => event.target.closest(".offer") && event.preventDefault());
document.addEventListener("pointerdown", ({ target, pointerType }) => {
  const pane = current();
  if (!pane?.text.contains(target)) return;
  pane.cursor = null;
  pressed = pointerType === "mouse";
});
document.addEventListener("pointerup", () => {
  if (pressed) setTimeout(() => current()?.cite());
  pressed = false;
});
document.addEventListener("selectionchange", () => {
  const pane = current();
  pane?.selected();
  // The handles of a touch selection move with no pointer being lifted.
  pane?.soon("selecting", 600, () => pressed || pane.cursor || pane.cite());
});
