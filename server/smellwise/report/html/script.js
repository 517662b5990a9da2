"use strict";
const PAGE = 50;
const CHARACTER_WIDTH = 6.4;
const byId = (id) => document.getElementById(id);
const findings = [...document.querySelectorAll(".finding")];
const views = new Map(JSON.parse(byId("views").textContent));
const filters = byId("filters").elements;
let most = PAGE;

function filter() {
  const text = filters.path.value.toLowerCase();
  const fits = ({ dataset }) =>
    [dataset.smell, ""].includes(filters.smell.value) &&
    [dataset.level, ""].includes(filters.level.value) &&
    dataset.path.toLowerCase().includes(text);
  const matching = findings.filter(fits);
  const visible = new Set(matching.slice(0, most));
  for (const finding of findings) finding.hidden = !visible.has(finding);
  byId("shown").value = `${matching.length} of ${findings.length} findings`;
  byId("more").hidden = matching.length <= most;
  byId("more").textContent = `Show the other ${matching.length - visible.size}`;
}

function reveal(id) {
  const finding = byId(id);
  if (!findings.includes(finding)) return;
  if (finding.hidden) {
    byId("filters").reset();
    most = Math.max(most, findings.indexOf(finding) + 1);
    filter();
  }
  finding.open = true;
  finding.scrollIntoView();
  finding.querySelector("summary").focus();
}

function shape(parent, name, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function rectangle(parent, [x, y, width, height], className) {
  shape(parent, "rect", { x, y, width, height, class: className });
}

function label(parent, [x, y, width], text, className) {
  const room = Math.floor((width - 6) / CHARACTER_WIDTH);
  const fitting = text.length > room ? `${text.slice(0, room - 1)}…` : text;
  if (text && room >= 5) shape(parent, "text", { x: x + 4, y: y + 13, class: className }, fitting);
}

function drawArea(area) {
  const found = `${area.findings} finding${area.findings === 1 ? "" : "s"}`;
  const about = `${area.name}: ${area.lines.toLocaleString("en")} lines of code, ${found}`;
  const group = shape(byId("tiles"), "g", { tabindex: 0, role: "button", "aria-label": about });
  shape(group, "title", {}, about);
  rectangle(group, area.box, "ground");
  for (const tile of area.tiles) rectangle(group, tile, `health-${tile[4]}`);
  rectangle(group, area.box, "frame");
  for (const tile of area.tiles) label(group, tile, tile[5], `file on-${tile[4]}`);
  if (area.is_folder && area.box[3] > 36) {
    const names = area.name.replace(/\/src\/main\/java$/, "").split("/");
    const longer = names.length > 2 ? `${names[0]}/…/${names.at(-1)}` : names.join("/");
    label(group, area.box, longer.length * CHARACTER_WIDTH < area.box[2] ? longer : names.at(-1), "folder");
  }
  const choose = () => (area.is_folder ? enter(area.path) : showFile(area.path));
  group.addEventListener("click", choose);
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose();
  });
}

function draw(folder) {
  byId("tiles").replaceChildren();
  views.get(folder).forEach(drawArea);
  const above = [...views.keys()].filter((path) => !path || `${folder}/`.startsWith(`${path}/`));
  const buttons = above.map((path, index) => {
    const button = document.createElement("button");
    button.textContent = index ? path.slice(above[index - 1].length).replace(/^\//, "") : "Whole project";
    button.addEventListener("click", () => enter(path));
    return button;
  });
  byId("trail").replaceChildren(...buttons);
  return buttons;
}

function enter(folder) {
  const trail = draw(folder);
  trail.at(-1).focus({ preventScroll: true });
  filters.path.value = trail.length > 1 ? `${folder}/` : "";
  filter();
}

function showFile(path) {
  filters.path.value = path;
  filter();
  byId("findings").scrollIntoView();
  filters.path.focus({ preventScroll: true });
}

byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => {
  most = findings.length;
  filter();
});
for (const link of document.querySelectorAll('a[href^="#finding-"]')) {
  link.addEventListener("click", () => reveal(link.hash.slice(1)));
}
draw(views.keys().next().value);
filter();
reveal(location.hash.slice(1));
