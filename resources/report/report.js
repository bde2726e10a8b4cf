// The report's atlas and charts.
/* global data, colours, make, styleOf, clearedCanvas, Chart */
"use strict";

const rising = ["#3b4cc0", "#3e8ec4", "#35b779", "#b5bd22", "#e69f00", "#a9b2be"];
const mostZoom = 200;
const mostLabels = 60;

// Each way to colour the points has a name, a colour for each code, the codes' names, and each point's code.
function colouringsOf(atlas) {
  const partOfPoint = atlas.parts.flatMap((part, i) => Array(part.points).fill(i));
  const names = atlas.parts.map((part) => part.name);
  const ofParts = names.map((_, i) => names.length > colours.length ? `hsl(${i * 137.5}, 60%, 50%)` : colours[i]);
  const all = [{ name: "set", values: names, palette: ofParts, codes: partOfPoint }];
  if (atlas.witness.length > 0) {
    all.push({
      name: "where they differ",
      values: [`Mostly ${names[0]}`, `More ${names[0]}`, "Even", `More ${names[1]}`, `Mostly ${names[1]}`],
      palette: [colours[0], "#8fc0de", "#c5ccd6", "#f3cf80", colours[4]],
      codes: atlas.witness.map((value) => [60, 30, -30, -60].filter((edge) => value < edge).length),
    });
  }
  return [...all, ...atlas.columns.map((column) => ({ ...column, palette: column.ordered ? rising : colours }))];
}

function median(values) {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

class Atlas {
  constructor(parent, atlas) {
    this.atlas = atlas;
    this.layout = atlas.after || atlas.before;
    this.colourings = colouringsOf(atlas);
    this.found = null; // The points that a search or a region picks out.
    this.pointers = new Map();
    this.camera = { x: 0, y: 0, zoom: 1 };
    // In a scattered order, no part is drawn on top of another.
    const scatter = (point) => Math.imul(point + 1, 2654435761) >>> 0;
    this.order = [...this.colourings[0].codes.keys()].sort((a, b) => scatter(a) - scatter(b));

    this.canvas = make("canvas", { role: "img", "aria-label": "The rows, laid out in a plane" });
    this.tip = make("div", { class: "tip", hidden: "" });
    this.legend = make("div", { class: "legend" });
    this.status = make("output");
    const stage = make("div", { class: "stage" }, this.canvas, this.zoomButtons(), this.tip);
    parent.append(this.controls(), stage, this.legend, this.markButtons());
    this.listen();
    this.colourBy(0);
    cancelAnimationFrame(this.frame); // The observer draws the first picture.
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  static button(text, act, attributes = {}) {
    const button = make("button", { type: "button", ...attributes }, text);
    button.addEventListener("click", () => act(button));
    return button;
  }

  controls() {
    const controls = make("div", { class: "controls" });
    if (this.atlas.after) {
      const buttons = [["Before", this.atlas.before], ["After", this.atlas.after]].map(([text, layout]) =>
        Atlas.button(text, (pressed) => {
          for (const button of buttons) button.setAttribute("aria-pressed", button === pressed);
          this.layout = layout;
          this.showAll();
        }, { "aria-pressed": layout === this.layout }));
      controls.append(...buttons);
    }
    const choice = make("select", { "aria-label": "Colour by" },
      ...this.colourings.map((colouring) => make("option", {}, `Colour by ${colouring.name}`)));
    choice.addEventListener("change", () => this.colourBy(choice.selectedIndex));
    controls.append(choice);
    if (this.atlas.labels.length > 0) {
      const search = make("input", { type: "search", placeholder: "Find a label", "aria-label": "Find a label" });
      search.addEventListener("input", () => this.search(search.value.trim().toLowerCase()));
      controls.append(search);
    }
    controls.append(this.status);
    return controls;
  }

  zoomButtons() {
    const zoom = (factor) => () => this.zoomBy(factor, this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    return make("div", { class: "zoom" },
      Atlas.button("+", zoom(1.6), { "aria-label": "Zoom in" }),
      Atlas.button("−", zoom(1 / 1.6), { "aria-label": "Zoom out" }),
      Atlas.button("All", () => this.showAll(), { "aria-label": "Show all" }));
  }

  markButtons() {
    this.marks = this.atlas.marks.map((mark, i) => Atlas.button(`${i + 1}. ${mark.name}`, (button) => {
      const pressed = button.getAttribute("aria-pressed") !== "true";
      this.pickOut(pressed ? mark.points : null);
      button.setAttribute("aria-pressed", pressed);
    }, { "aria-pressed": false }));
    return make("div", { class: "marks" }, ...this.marks);
  }

  listen() {
    const canvas = this.canvas;
    canvas.addEventListener("wheel", (event) => {
      // Until the reader has zoomed, the wheel scrolls the page.
      if (!event.ctrlKey && this.camera.zoom === 1) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    }, { passive: false });
    canvas.addEventListener("dblclick", (event) => this.zoomBy(2, event.offsetX, event.offsetY));
    canvas.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      this.showTip(event.offsetX, event.offsetY);
    });
    canvas.addEventListener("pointermove", (event) => this.movePointer(event.pointerId, event.offsetX, event.offsetY));
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
      canvas.addEventListener(name, (event) => {
        this.pointers.delete(event.pointerId);
        if (event.pointerType === "mouse") this.tip.hidden = true;
      });
    }
  }

  // One pointer drags, two pinch, and none only points.
  movePointer(id, x, y) {
    const from = this.pointers.get(id);
    if (!from) {
      this.showTip(x, y);
      return;
    }
    const other = [...this.pointers.values()].find((place) => place !== from);
    this.pointers.set(id, [x, y]);
    if (other) {
      const apart = (place) => Math.max(1, Math.hypot(place[0] - other[0], place[1] - other[1]));
      this.zoomBy(apart([x, y]) / apart(from), ...other);
      return;
    }
    this.camera.x -= (x - from[0]) / this.scale();
    this.camera.y += (y - from[1]) / this.scale();
    this.redraw();
  }

  // Pixels for each step of the layout.
  scale() {
    return 0.47 * Math.min(this.canvas.clientWidth, this.canvas.clientHeight) * this.camera.zoom / this.atlas.steps;
  }

  zoomBy(factor, x, y) {
    const before = this.scale();
    this.camera.zoom = Math.min(mostZoom, Math.max(1, this.camera.zoom * factor));
    const change = 1 / before - 1 / this.scale();
    this.camera.x += (x - this.canvas.clientWidth / 2) * change;
    this.camera.y -= (y - this.canvas.clientHeight / 2) * change;
    this.redraw();
  }

  showAll() {
    this.camera = { x: 0, y: 0, zoom: 1 };
    this.redraw();
  }

  // The place of the point that is nearest to their median, which may itself lie between islands, and their median
  // distance from it.
  middleOf(points) {
    const places = points.map((point) => this.layout.slice(2 * point, 2 * point + 2));
    const [x, y] = [0, 1].map((axis) => median(places.map((place) => place[axis])));
    const from = (middle) => (place) => Math.hypot(place[0] - middle[0], place[1] - middle[1]);
    const distance = from([x, y]);
    const middle = places.reduce((best, place) => distance(place) < distance(best) ? place : best);
    return [...middle, median(places.map(from(middle)))];
  }

  // Dims all other points, and moves to these. Null shows all again.
  pickOut(points) {
    for (const button of this.marks) button.setAttribute("aria-pressed", false);
    this.found = points && new Set(points);
    this.status.textContent = points ? `${points.length.toLocaleString("en")} of the shown rows` : "";
    if (!points || points.length === 0) {
      this.showAll();
      return;
    }
    const [x, y, reach] = this.middleOf(points);
    const zoom = Math.min(5, this.atlas.steps / (3 * reach));
    this.camera = zoom > 1 ? { x, y, zoom } : { x: 0, y: 0, zoom: 1 };
    this.redraw();
  }

  search(text) {
    this.pickOut(text ? this.order.filter((point) => this.atlas.labels[point].toLowerCase().includes(text)) : null);
  }

  colourBy(index) {
    this.colouring = this.colourings[index];
    const { values, palette } = this.colouring;
    this.legend.replaceChildren(...values.map((value, code) =>
      make("span", {}, make("i", { style: `background: ${palette[code % palette.length]}` }), value)));
    this.redraw();
  }

  // A function from a place in the layout to its pixel.
  projection() {
    const [scale, width, height] = [this.scale(), this.canvas.clientWidth, this.canvas.clientHeight];
    return (x, y) => [width / 2 + (x - this.camera.x) * scale, height / 2 - (y - this.camera.y) * scale];
  }

  // The points in view, each with its pixel.
  visible() {
    const [project, width, height] = [this.projection(), this.canvas.clientWidth, this.canvas.clientHeight];
    return this.order.map((point) => [point, ...project(this.layout[2 * point], this.layout[2 * point + 1])])
      .filter(([, x, y]) => x >= 0 && y >= 0 && x <= width && y <= height);
  }

  showTip(x, y) {
    let [nearest, least] = [-1, 14];
    for (const [point, px, py] of this.visible()) {
      const distance = Math.hypot(px - x, py - y);
      if (distance < least) [nearest, least] = [point, distance];
    }
    this.tip.hidden = nearest < 0;
    if (nearest < 0) return;
    const lines = this.colourings.slice(0, 6).map(({ name, values, codes }) => `${name}: ${values[codes[nearest]]}`);
    this.tip.textContent = [...this.atlas.labels.slice(nearest, nearest + 1), ...lines].join("\n");
    this.tip.style.left = "0";
    this.tip.style.left = `${Math.max(0, Math.min(x + 12, this.canvas.clientWidth - this.tip.offsetWidth))}px`;
    this.tip.style.top = `${Math.max(0, Math.min(y + 12, this.canvas.clientHeight - this.tip.offsetHeight))}px`;
  }

  redraw() {
    this.tip.hidden = true;
    this.canvas.classList.toggle("zoomed", this.camera.zoom > 1);
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const context = clearedCanvas(this.canvas);
    const visible = this.visible();
    const { codes, palette } = this.colouring;
    const side = Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
    const radius = Math.min(4, Math.max(1.2, side / 4 / Math.sqrt(visible.length)));
    const dot = ([point, x, y], size) => {
      context.fillStyle = palette[codes[point] % palette.length];
      // So small a square looks like a dot, and is drawn faster.
      if (size < 1.6) {
        context.fillRect(x - 0.9 * size, y - 0.9 * size, 1.8 * size, 1.8 * size);
        return;
      }
      context.beginPath();
      context.arc(x, y, size, 0, 2 * Math.PI);
      context.fill();
    };
    context.globalAlpha = this.found ? 0.16 : 0.75;
    for (const entry of visible) dot(entry, radius);
    context.globalAlpha = 1;
    const found = this.found ? visible.filter(([point]) => this.found.has(point)) : [];
    for (const entry of found) dot(entry, radius + 1);
    this.drawNames(context, this.found ? found : visible);
  }

  // The regions' numbers, and then as many labels as find room.
  drawNames(context, entries) {
    const [ink, paper, width] = [styleOf("--ink"), styleOf("--paper"), this.canvas.clientWidth];
    const taken = [{ x: width - 150, y: 0, width: 150, height: 50 }];
    const longest = width > 600 ? 32 : 16;
    const write = (whole, atX, y) => {
      const text = whole.length > longest ? `${whole.slice(0, longest - 1)}…` : whole;
      const box = { width: context.measureText(text).width + 10, height: 20, y: y - 14 };
      box.x = Math.max(4, Math.min(atX, width - box.width));
      if (box.y < 0 || taken.some((other) => box.x < other.x + other.width && other.x < box.x + box.width
        && box.y < other.y + other.height && other.y < box.y + box.height)) return;
      taken.push(box);
      context.strokeText(text, box.x, y);
      context.fillText(text, box.x, y);
    };
    Object.assign(context, { strokeStyle: paper, fillStyle: ink, lineWidth: 4, lineJoin: "round" });
    const family = getComputedStyle(document.body).fontFamily;
    context.font = `600 13px ${family}`;
    const project = this.projection();
    this.atlas.marks.forEach((mark, i) => {
      const [middleX, middleY, reach] = this.middleOf(mark.points);
      const [x, y] = project(middleX, middleY);
      // A name must not hide a small region.
      const above = y - 8 - Math.min(16, 2 * reach * this.scale());
      if (x >= 0 && x <= width) write(width > 600 && i < 8 ? `${i + 1}. ${mark.name}` : String(i + 1), x - 4, above);
    });
    if (this.atlas.labels.length === 0 || (this.camera.zoom < 2 && !this.found)) return;
    context.font = `12px ${family}`;
    for (const [point, x, y] of entries.slice(0, mostLabels)) write(this.atlas.labels[point], x + 6, y + 4);
  }
}

if (data.atlas) new Atlas(document.getElementById("atlas"), data.atlas);
for (const chart of data.charts) {
  new Chart(document.getElementById("charts").appendChild(make("section")), chart, 220);
}
