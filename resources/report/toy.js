// The page for students. The curves and the answer are the engine's; this only turns the picture.
/* global data, colours, make, styleOf, clearedCanvas, Chart */
"use strict";

const canvas = document.getElementById("clouds");
const slider = document.getElementById("angle");
const answer = document.getElementById("answer");
const charts = data.charts.map((chart) => new Chart(document.getElementById("curves").appendChild(make("div")), chart,
  data.charts.length > 1 ? 215 : 340));

function drawClouds(degrees) {
  const context = clearedCanvas(canvas);
  const scale = 0.48 * Math.min(canvas.clientWidth, canvas.clientHeight) / data.steps;
  const [cos, sin] = [Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180)];
  const pixelOf = ([x, y]) => [canvas.clientWidth / 2 + x * scale, canvas.clientHeight / 2 - y * scale];
  const turned = data.source.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
  const clouds = [turned.map(pixelOf), data.target.map(pixelOf)];
  const dot = (pixel, radius, colour) => {
    context.fillStyle = colour;
    context.beginPath();
    context.arc(...pixel, radius, 0, 2 * Math.PI);
    context.fill();
  };
  context.globalAlpha = 0.55;
  for (const side of [1, 0]) {
    for (const pixel of clouds[side]) dot(pixel, 1.8, colours[side]);
  }
  const ink = styleOf("--ink");
  Object.assign(context, { globalAlpha: 1, strokeStyle: ink, lineWidth: 1.5 });
  for (let pair = 0; pair < data.pairs; ++pair) {
    context.beginPath();
    for (const cloud of clouds) context.lineTo(...cloud[pair]);
    context.stroke();
    clouds.forEach((cloud, side) => {
      dot(cloud[pair], 6, ink);
      dot(cloud[pair], 4.5, colours[side]);
    });
  }
}

function show() {
  const degrees = Number(slider.value);
  document.getElementById("degrees").textContent = `${degrees}°`;
  drawClouds(degrees);
  const truth = answer.open ? [{ x: data.truth, colour: colours[2], width: 6 }] : [];
  for (const chart of charts) chart.setMarkers([...truth, { x: degrees, colour: "#c23f8e", width: 2 }]);
}

slider.addEventListener("input", show);
answer.addEventListener("toggle", show);
new ResizeObserver(show).observe(canvas);
