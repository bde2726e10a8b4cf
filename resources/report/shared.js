// What all pages share: their data, their colours, and charts. Users' text only ever becomes text nodes.
/* exported data, colours, make, styleOf, clearedCanvas, Chart */
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Okabe and Ito's come first, which colour-blind people can tell apart.
const colours = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c6d31", "#7b52ab", "#b5bd22",
  "#6b7686", "#a9b2be"];

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function makeSvg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function styleOf(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

// An empty context whose units are CSS pixels.
function clearedCanvas(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

// About `count` round numbers from `low` to `high`, each with its text.
function roundTicks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= 0.8 * rough);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high && ticks.length <= 2 * count; ++i) {
    ticks.push([i * step, String(Number((i * step).toPrecision(6)))]);
  }
  return ticks;
}

// Draws one of the engine's charts into `parent`, and again whenever its width changes.
class Chart {
  constructor(parent, chart, height) {
    this.chart = chart;
    this.height = height;
    this.markers = [];
    this.svg = makeSvg("svg", { height, role: "img", "aria-label": chart.title });
    parent.classList.add("chart");
    parent.append(make("h2", {}, chart.title), this.svg);
    if (chart.series.length > 1) {
      parent.append(make("div", { class: "legend" }, ...chart.series.map((series, i) =>
        make("span", {}, make("i", { style: `background: ${colours[i % colours.length]}` }), series.name))));
    }
    new ResizeObserver(() => this.draw()).observe(parent);
  }

  // Upright lines, each with an `x`, a `colour` and a `width`.
  setMarkers(markers) {
    this.markers = markers;
    this.draw();
  }

  draw() {
    const { series, categories, xLabel, yLabel } = this.chart;
    const points = series.flatMap((one) => one.points);
    if (points.length === 0) return;
    const bars = series.find((one) => one.style === "bars");
    this.slot = bars && bars.points.length > 1 ? bars.points[1][0] - bars.points[0][0] : 1;
    const rangeOf = (values, room) => {
      const [low, high] = [Math.min(...values) - room, Math.max(...values) + room];
      return high > low ? [low, high] : [low, low + 1];
    };
    const xs = rangeOf(points.map((point) => point[0]), bars ? this.slot / 2 : 0);
    const ys = rangeOf([...points.map((point) => point[1]), ...bars ? [0] : []], 0);
    const yTicks = roundTicks(...ys, 4);
    const left = (yLabel ? 28 : 10) + 7 * Math.max(5, ...yTicks.map((tick) => tick[1].length));
    const [right, top, bottom] = [this.svg.clientWidth - 12, 10, this.height - 40];
    this.x = (value) => left + (right - left) * (value - xs[0]) / (xs[1] - xs[0]);
    this.y = (value) => bottom + (top - bottom) * (value - ys[0]) / (ys[1] - ys[0]);

    const longest = Math.max(0, ...categories.map((name) => name.length));
    const every = Math.ceil(categories.length * (7 * longest + 8) / (right - left));
    const xTicks = categories.length > 0
      ? categories.map((name, i) => [i, name]).filter(([i]) => i % every === 0)
      : roundTicks(...xs, Math.max(3, (right - left) / 90));
    const text = (x, y, anchor, words, more) => makeSvg("text", { x, y, "text-anchor": anchor, ...more }, words);
    this.svg.replaceChildren(
      ...yTicks.flatMap(([value, words]) => [
        makeSvg("line", { class: "grid", x1: left, x2: right, y1: this.y(value), y2: this.y(value) }),
        text(left - 6, this.y(value) + 4, "end", words)]),
      ...xTicks.map(([value, words]) => text(this.x(value), bottom + 16, "middle", words)),
      text((left + right) / 2, this.height - 5, "middle", xLabel),
      text(-(top + bottom) / 2, 11, "middle", yLabel, { transform: "rotate(-90)" }),
      ...series.flatMap((one, i) => this.shapesOf(one, colours[i % colours.length])),
      ...this.markers.map(({ x, colour, width }) =>
        makeSvg("line", { x1: this.x(x), x2: this.x(x), y1: top, y2: bottom, stroke: colour, "stroke-width": width })));
  }

  shapesOf({ style, points }, colour) {
    if (style === "bars") {
      const width = Math.max(1, Math.min(80, 0.85 * (this.x(this.slot) - this.x(0))));
      return points.map(([x, y]) => makeSvg("rect", { x: this.x(x) - width / 2, y: Math.min(this.y(y), this.y(0)),
        width, height: Math.abs(this.y(0) - this.y(y)), fill: colour }));
    }
    const line = makeSvg("polyline", { points: points.map(([x, y]) => `${this.x(x)},${this.y(y)}`).join(" "),
      fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": style === "dashed" ? "6 4" : "none" });
    const dots = style === "marked" || style === "dots"
      ? points.map(([x, y]) => makeSvg("circle", { cx: this.x(x), cy: this.y(y), r: 3, fill: colour }))
      : [];
    return style === "dots" ? dots : [line, ...dots];
  }
}
