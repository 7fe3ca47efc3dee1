// The script of a report. It only draws and sorts: every figure was worked out before the page was
// written. Times are nanoseconds from the start of the report's range.

/**
 * @typedef {{ from: number, to: number }} Range
 * @typedef {{ top: number, height: number }} Row  Both are parts of the lane's height.
 * @typedef {{ fill: number, label: ?string, levels: string }} Layer  A character is the top of the
 *   layer in one column, from 0 to LEVELS.
 * @typedef {Row & { full: number, layers: Layer[] }} Stack
 * @typedef {Row & Range & { fill: number, label: ?string, tooltip: ?string }} Bar
 * @typedef {{ unit: string, note: ?string, stacks: Stack[], bars: Bar[] }} Lane
 * @typedef {Range & { lanes: Lane[], columns: number }} Tile  The lanes, sampled over one range.
 * @typedef {{ origin: number, tiles: Tile[], markers: { time: number, label: string }[] }} Source
 * @typedef {Range & { length: number, timelines: Timeline[] }} Axis  The range is that in view.
 */

const LEVELS = 255;
const SHORTEST_VIEW = 1000;
const UNITS = { time: ["ns", "µs", "ms", "s"], bytes: ["B", "kB", "MB", "GB", "TB"], count: ["", "k", "M", "G"] };

/** @template {Element} [T=HTMLElement] @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {T[]} */ ([...parent.querySelectorAll(selector)]);
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
/** @param {Range} range */
const lengthOf = (range) => range.to - range.from;

/** Writes a value with the digits needed to tell it from one that is a step away.
 * @param {number} value @param {string[]} units @param {number} [step] */
function format(value, units, step = value / 10) {
  const power = clamp(Math.floor(Math.log10(Math.max(value, step, 1)) / 3), 0, units.length - 1);
  const decimals = step > 0 ? clamp(Math.ceil(3 * power - Math.log10(step) - 1e-9), 0, 9) : 0;
  const digits = { maximumFractionDigits: decimals };
  return `${(value / 1000 ** power).toLocaleString(document.documentElement.lang, digits)} ${units[power]}`;
}

/** @param {number} share Of the stack's height. @param {Stack} stack @param {string} unit */
function formatLevel(share, stack, unit) {
  if (unit === "share") return `${Math.round(100 * share)}%`;
  const units = unit.startsWith("byte") ? UNITS.bytes : UNITS.count;
  const text = format(share * stack.full, units, stack.full / 25);
  return text + (unit.endsWith("rate") ? "/s" : "");
}

// Colours come from the style sheet, and are looked up again when the reader's setting changes.

/** @type {Map<number, { paint: string | CanvasPattern, ink: string }>} */
const fills = new Map();
/** @param {string} name @param {Element} [element] */
const property = (name, element = document.body) => getComputedStyle(element).getPropertyValue(name);
/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {string} colour @param {string} ground */
function hatch(colour, ground) {
  const context = contextOf(Object.assign(document.createElement("canvas"), { width: 6, height: 6 }));
  context.fillStyle = ground;
  context.fillRect(0, 0, 6, 6);
  context.fillStyle = colour;
  for (let i = 0; i < 6; i++) context.fillRect(i, 5 - i, 1, 1);
  return context.createPattern(context.canvas, "repeat") ?? colour;
}

/** @param {number} index */
function getFill(index) {
  let fill = fills.get(index);
  if (!fill) {
    const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: `f${index}` }));
    const colour = property("--fill", probe), lines = property("--lines", probe);
    fill = { paint: lines ? hatch(lines, colour) : colour, ink: property("--ink", probe) };
    fills.set(index, fill);
    probe.remove();
  }
  return fill;
}

/** @param {Element} element @returns {Promise<Tile>} */
async function unpack(element) {
  const bytes = Uint8Array.from(atob(element.textContent ?? ""), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return JSON.parse(await new Response(stream).text(), (key, value) => (key === "levels" ? atob(value) : value));
}

/** @param {HTMLElement} element @returns {Promise<Source>} Its tiles are in order, the coarsest first. */
async function readSource(element) {
  const tiles = await Promise.all(all(element, "script").map(unpack));
  return {
    origin: Number(element.dataset.origin),
    tiles: tiles.sort((a, b) => lengthOf(b) - lengthOf(a)),
    markers: all(element, "data").map((data) => ({
      time: Number(data.getAttribute("value")),
      label: data.textContent ?? "",
    })),
  };
}

const tooltip = document.body.appendChild(document.createElement("div"));
Object.assign(tooltip, { className: "tooltip", hidden: true });

/** @param {string} text @param {MouseEvent} event */
function showTooltip(text, event) {
  Object.assign(tooltip, { textContent: text, hidden: !text });
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  tooltip.style.left = `${clamp(event.clientX + 14, 4, document.body.clientWidth - width - 4)}px`;
  tooltip.style.top = `${event.clientY + (event.clientY + height + 22 > innerHeight ? -height - 8 : 18)}px`;
}

class Timeline {
  /** @type {Tile[]} Those in view. Each is drawn over the ones before it. */
  tiles = [];
  /** @type {?Range} The place that a link led to. */
  mark = null;
  /** @type {Map<number, number>} Where each pointer that is down last was. */
  pointers = new Map();

  /** @param {HTMLElement} element @param {Source} source @param {Axis} axis */
  constructor(element, source, axis) {
    this.element = element;
    this.source = source;
    this.axis = axis;
    const [ruler, ...lanes] = element.querySelectorAll("canvas");
    this.ruler = ruler;
    this.lanes = lanes;
    axis.timelines.push(this);
    element.classList.add("ready");
    element.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) event.preventDefault();
    };
    for (const button of all(element, "button")) button.onclick = () => this.press(button.dataset.key ?? "");
    for (const canvas of [this.ruler, ...this.lanes]) this.listen(canvas);
    new ResizeObserver(() => this.draw()).observe(this.ruler);
  }

  get width() { return this.ruler.clientWidth; }
  /** @param {number} time */
  xOf(time) { return clamp(((time - this.axis.from) / lengthOf(this.axis)) * this.width, -10, this.width + 10); }
  /** @param {number} x */
  timeAt(x) { return this.axis.from + (x / this.width) * lengthOf(this.axis); }

  /** Puts a time at a part of the width, in a view of the given length.
   * @param {number} time @param {number} part @param {number} length */
  show(time, part, length) {
    const { axis } = this;
    length = Math.min(Math.max(length, SHORTEST_VIEW), axis.length);
    axis.from = clamp(time - part * length, 0, axis.length - length);
    axis.to = axis.from + length;
    tooltip.hidden = true;
    for (const timeline of axis.timelines) timeline.draw();
  }

  /** @param {number} factor @param {number} [x] Stays where it is. @param {number} [shift] In pixels. */
  zoom(factor, x = this.width / 2, shift = 0) {
    this.show(this.timeAt(x + shift), x / this.width, lengthOf(this.axis) / factor);
  }

  /** @param {string} key @returns {boolean} Whether it means anything here. */
  press(key) {
    if (key === "+" || key === "=") this.zoom(2);
    else if (key === "-") this.zoom(1 / 2);
    else if (key === "ArrowLeft") this.zoom(1, 0, -this.width / 5);
    else if (key === "ArrowRight") this.zoom(1, 0, this.width / 5);
    else if (key === "0" || key === "Home") {
      this.mark = null;
      this.zoom(0);
    } else return false;
    return true;
  }

  /** @param {HTMLCanvasElement} canvas */
  listen(canvas) {
    canvas.ondblclick = (event) => this.zoom(event.shiftKey ? 1 / 3 : 3, event.offsetX);
    canvas.onwheel = (event) => {
      if (event.ctrlKey || event.metaKey) this.zoom(2 ** (-clamp(event.deltaY, -50, 50) / 80), event.offsetX);
      else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.zoom(1, 0, event.deltaX);
      else return;
      event.preventDefault();
    };
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event.offsetX);
      showTooltip(this.describe(canvas, event), event);
    };
    canvas.onlostpointercapture = (event) => this.pointers.delete(event.pointerId);
    canvas.onpointerleave = (event) => (tooltip.hidden ||= event.pointerType !== "touch");
    canvas.onpointermove = (event) => {
      const last = this.pointers.get(event.pointerId), x = event.offsetX;
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (last === undefined) return showTooltip(this.describe(canvas, event), event);
      if (other === undefined) this.zoom(1, 0, last - x);
      else this.zoom((Math.abs(x - other) + 20) / (Math.abs(last - other) + 20), other);
      this.pointers.set(event.pointerId, x);
    };
  }

  /** timeline.c keeps its detail for a view of this size. @param {DOMStringMap} link */
  visit({ from, to, kind }) {
    const mark = (this.mark = { from: Number(from) - this.source.origin, to: Number(to) - this.source.origin });
    this.show((mark.from + mark.to) / 2, 1 / 2, Math.max(1.5 * lengthOf(mark), 100000));
    requestAnimationFrame(() => {
      this.element.focus({ preventScroll: true });
      this.lanes.find((lane) => lane.dataset.kind === kind)?.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {HTMLCanvasElement} canvas @param {MouseEvent} event @returns {string} */
  describe(canvas, { offsetX, offsetY }) {
    const time = this.timeAt(offsetX), y = offsetY / canvas.clientHeight;
    const when = format(this.source.origin + time, UNITS.time, lengthOf(this.axis) / this.width);
    const tile = this.tiles.findLast((tile) => tile.from <= time && time < tile.to);
    const lane = tile?.lanes[Number(canvas.dataset.lane)];
    if (!tile || !lane) {
      const near = this.source.markers.filter((marker) => Math.abs(this.xOf(marker.time) - offsetX) < 5);
      return [when, ...near.slice(0, 8).map((marker) => marker.label)].join("\n");
    }

    const isHit = (/** @type {Row} */ row) => row.top <= y && y <= row.top + row.height;
    const bar = lane.bars.findLast((bar) => isHit(bar) && bar.from <= time && time <= bar.to);
    if (bar?.tooltip) return bar.tooltip;

    const lines = lane.stacks.filter(isHit).flatMap((stack) =>
      stack.layers.flatMap(({ label, levels }, i) => {
        const column = Math.floor(((time - tile.from) / lengthOf(tile)) * levels.length);
        const level = levels.charCodeAt(column) - (stack.layers[i - 1]?.levels.charCodeAt(column) ?? 0);
        return level > 0 ? [`${label ?? ""} ≈ ${formatLevel(level / LEVELS, stack, lane.unit)}`] : [];
      }).reverse());
    return [`${canvas.dataset.name} · ${when}`, ...lines].join("\n");
  }

  draw() {
    const { axis, source, width } = this;
    if (width === 0) return;

    // The sharpest tile that covers the whole view will do, unless its columns are wide. Then finer
    // ones go over it, down to the first size that is sharp.
    const end = Math.min(axis.to, source.tiles[0].to), slack = lengthOf(axis) / width;
    const isSharp = (/** @type {Tile} */ tile) => lengthOf(tile) / tile.columns <= 3 * slack;
    const inView = source.tiles.filter((tile) => tile.from < axis.to && tile.to > axis.from);
    const base = inView.findLast((tile) => tile.from <= axis.from + slack && tile.to >= end - slack) ?? source.tiles[0];
    const sharper = inView.slice(inView.indexOf(base) + 1);
    const limit = isSharp(base) ? Infinity : lengthOf(sharper.find(isSharp) ?? { from: 0, to: 0 }) / 2;
    this.tiles = [base, ...sharper.filter((tile) => lengthOf(tile) > limit)];

    // Neighbouring tiles can cover the view between them.
    let covered = axis.from;
    for (const tile of this.tiles.filter(isSharp).sort((a, b) => a.from - b.from))
      if (tile.from <= covered + slack) covered = Math.max(covered, tile.to);
    const isCoarse = covered < end - slack;
    const [output] = all(this.element, "output");
    const finest = format(lengthOf(this.tiles[0]) / this.tiles[0].columns, UNITS.time);
    output.textContent = isCoarse ? (output.dataset.coarse ?? "").replace("{time}", finest) : "";

    this.drawRuler(isCoarse ? sharper : []);
    for (const canvas of this.lanes) this.drawLane(canvas);
    Object.assign(this.element.dataset, { from: source.origin + axis.from, to: source.origin + axis.to });
  }

  /** Clears a canvas, and has it count in the page's pixels. @param {HTMLCanvasElement} canvas */
  begin(canvas) {
    const context = contextOf(canvas), height = canvas.clientHeight;
    canvas.width = Math.round(this.width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    return { context, height };
  }

  /** @param {CanvasRenderingContext2D} context @param {Range} range @param {number} y @param {number} height */
  fillRange(context, { from, to }, y, height) {
    context.fillRect(this.xOf(from), y, Math.max(this.xOf(to) - this.xOf(from), 1), height);
  }

  /** @param {Tile[]} underlined */
  drawRuler(underlined) {
    const { context, height } = this.begin(this.ruler), { origin, markers } = this.source;
    const least = (lengthOf(this.axis) * Math.min(100, this.width / 4)) / this.width;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = Math.max(power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10), 1);

    context.fillStyle = property("--dim");
    for (let time = Math.ceil((origin + this.axis.from) / step) * step; time < origin + this.axis.to; time += step) {
      const x = Math.round(this.xOf(time - origin)), text = format(time, UNITS.time, step);
      context.fillRect(x, 6, 1, height);
      if (x + 4 + context.measureText(text).width < this.width) context.fillText(text, x + 4, 12);
    }
    context.fillStyle = property("--marker");
    for (const { time } of markers) context.fillRect(this.xOf(time) - 2, height - 8, 4, 8);
    context.fillStyle = property("--accent");
    for (const tile of underlined) this.fillRange(context, tile, height - 3, 3);
  }

  /** @param {HTMLCanvasElement} canvas */
  drawLane(canvas) {
    const { context, height } = this.begin(canvas), trough = property("--trough");
    const lanes = this.tiles.map((tile) => tile.lanes[Number(canvas.dataset.lane)]);

    // Each tile has a scale of its own, and those in view must share one.
    const [tallest] = lanes.flatMap((lane) => lane.stacks).sort((a, b) => b.full - a.full);
    const hasScale = lanes[0].unit !== "share" && tallest?.layers.length > 0;

    this.tiles.forEach((tile, i) => {
      context.fillStyle = trough;
      this.fillRange(context, tile, 0, height);
      for (const stack of lanes[i].stacks) {
        const scale = (stack.height * height * (hasScale ? stack.full / tallest.full : 1)) / LEVELS;
        const bottom = (stack.top + stack.height) * height;
        for (const layer of [...stack.layers].reverse()) this.drawLayer(context, tile, layer, bottom, scale);
      }
      for (const bar of lanes[i].bars) this.drawBar(context, bar, height, trough);
    });

    if (this.mark && lengthOf(this.mark) < this.axis.length) {
      context.fillStyle = `${property("--background")}88`;
      this.fillRange(context, { from: -Infinity, to: this.mark.from }, 0, height);
      this.fillRange(context, { from: this.mark.to, to: Infinity }, 0, height);
      context.fillStyle = property("--accent");
      for (const time of [this.mark.from, this.mark.to]) context.fillRect(this.xOf(time) - 0.5, 0, 1, height);
    }

    const note = lanes[0].note ?? (hasScale && tallest.full > 1 ? formatLevel(1, tallest, lanes[0].unit) : "");
    if (note) {
      context.fillStyle = `${trough}cc`;
      context.fillRect(0, 0, context.measureText(note).width + 8, 16);
      context.fillStyle = property("--dim");
      context.fillText(note, 4, 9);
    }
  }

  /** Each pixel gets the mean of its columns.
   * @param {CanvasRenderingContext2D} context @param {Tile} tile @param {Layer} layer
   * @param {number} bottom @param {number} scale */
  drawLayer(context, tile, { fill, levels }, bottom, scale) {
    const step = 1 / devicePixelRatio, end = Math.min(this.xOf(tile.to), this.width);
    const perPixel = (levels.length * lengthOf(this.axis)) / lengthOf(tile) / this.width;
    const offset = (levels.length * (this.axis.from - tile.from)) / lengthOf(tile);

    context.fillStyle = getFill(fill).paint;
    for (let x = Math.max(Math.floor(this.xOf(tile.from)), 0); x < end; x += step) {
      const first = clamp(Math.floor(offset + x * perPixel), 0, levels.length - 1);
      const stop = clamp(Math.floor(offset + (x + step) * perPixel), first + 1, levels.length);
      let sum = 0;
      for (let column = first; column < stop; column++) sum += levels.charCodeAt(column);
      if (sum > 0) context.fillRect(x, bottom, step, (-scale * sum) / (stop - first));
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {Bar} bar @param {number} height @param {string} trough */
  drawBar(context, bar, height, trough) {
    const left = Math.max(this.xOf(bar.from), 0), room = Math.min(this.xOf(bar.to), this.width) - left - 8;
    const { paint, ink } = getFill(bar.fill);

    context.fillStyle = paint;
    this.fillRange(context, bar, bar.top * height, bar.height * height);
    context.fillStyle = `${trough}99`;
    if (room > 0) context.fillRect(this.xOf(bar.from), bar.top * height, 1, bar.height * height);
    if (bar.top > 0 && bar.height < 0.9) this.fillRange(context, bar, bar.top * height, 1);
    if (!bar.label || room < 24 || bar.height * height < 11) return;
    const fits = Math.floor((bar.label.length * room) / context.measureText(bar.label).width);
    context.fillStyle = ink;
    context.fillText(fits < bar.label.length ? `${bar.label.slice(0, Math.max(fits - 2, 1))}…` : bar.label,
      left + 4, (bar.top + bar.height / 2) * height + 1, room);
  }
}

async function setUpTimelines() {
  /** @type {Map<string | undefined, Axis>} */
  const axes = new Map();
  /** @type {Timeline[]} */
  const timelines = [];

  for (const holder of all(document, "[data-origin]")) {
    const source = await readSource(holder);
    for (const element of all(document, `.timeline[data-source="${holder.id}"]`)) {
      const length = Number(element.dataset.length);
      const axis = axes.get(element.dataset.axis) ?? { from: 0, to: length, length, timelines: [] };
      const timeline = new Timeline(element, source, axis);
      axes.set(element.dataset.axis, axis);
      timelines.push(timeline);
      for (const link of all(document, `a[href="#${element.parentElement?.id}"][data-from]`))
        link.onclick = () => timeline.visit(link.dataset);
    }
  }

  for (const query of ["print", "(prefers-color-scheme: dark)"])
    matchMedia(query).addEventListener("change", () => {
      fills.clear();
      for (const timeline of timelines) timeline.draw();
    });
  addEventListener("scroll", () => (tooltip.hidden = true));
}

/** Numbers go largest first, and text from A to Z. What is unknown is always last.
 * @param {HTMLTableElement} table @param {HTMLTableCellElement} title */
function sort(table, title) {
  const order = title.getAttribute("aria-sort"), isText = title.classList.contains("text");
  const sign = (order ? order === "descending" : isText) ? 1 : -1;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[title.cellIndex];
    return { row, value: cell.dataset.value, text: cell.textContent ?? "" };
  });

  rows.sort((a, b) => Number(a.value === "") - Number(b.value === "") ||
    sign * (a.value && b.value ? Number(a.value) - Number(b.value) : compare(a.text, b.text)));
  table.tBodies[0].append(...rows.map(({ row }) => row));
  for (const other of all(table, "th")) other.removeAttribute("aria-sort");
  title.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

/** @param {HTMLTableElement} table */
function setUpTable(table) {
  for (const title of table.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...title.childNodes);
    title.append(button);
    title.onclick = () => sort(table, title);
  }
}

/** A box takes the whole width when it is pressed. The graph is one stop for the Tab key, and the
 * arrow keys move within it. @param {HTMLElement} flame */
function setUpFlame(flame) {
  const boxes = all(flame, "button").map((button) => {
    const [row, from, width] = ["--row", "--from", "--width"].map((key) => Number(button.style.getPropertyValue(key)));
    return { button, row, from, to: from + width };
  }).sort((a, b) => a.row - b.row || a.from - b.from);

  for (const box of boxes) {
    const overlaps = (/** @type {Range} */ other) => Math.min(other.to, box.to) - Math.max(other.from, box.from) > 1e-4;
    box.button.tabIndex = box.row === 0 ? 0 : -1;
    box.button.onclick = () => {
      flame.style.setProperty("--start", String(box.from));
      flame.style.setProperty("--scale", String(1 / lengthOf(box)));
      for (const other of boxes) other.button.hidden = !overlaps(other);
    };
    box.button.onkeydown = (event) => {
      const shown = boxes.filter((other) => !other.button.hidden), index = shown.indexOf(box);
      const inRow = (/** @type {number} */ row) => shown.find((other) => other.row === row && overlaps(other));
      const next = {
        ArrowLeft: shown[index - 1],
        ArrowRight: shown[index + 1],
        ArrowUp: inRow(box.row - 1),
        ArrowDown: inRow(box.row + 1),
      }[event.key];
      next?.button.focus();
      if (next) event.preventDefault();
    };
  }
}

document.querySelectorAll("table").forEach(setUpTable);
all(document, ".flame").forEach(setUpFlame);
await setUpTimelines();
