// Turns the index's flat table of files into a tree that sorts, folds and filters.
"use strict";

const table = document.getElementById("files");
const headings = [...table.tHead.rows[0].cells];
const measureCount = headings.length - 2;
const UNFOLDED_FILES = 300; // in a larger project, folders begin folded

const filter = element("input", { type: "search", placeholder: "Filter files  /", ariaLabel: "Filter files" });
const onlyMissed = element("input", { type: "checkbox" });
const flat = element("input", { type: "checkbox" });
const order = { column: 0, direction: 1 };

// A node is a file, with its `row`, or a folder, with its `children` by name.
const files = [...table.tBodies[0].rows].map((row) => ({
  row,
  path: row.cells[0].textContent,
  tallies: [...row.cells].slice(1, -1).map((cell) => {
    const [covered, total] = (cell.querySelector("small")?.textContent ?? "0/0").split("/");
    return { covered: Number(covered), total: Number(total) };
  }),
}));
const toggled = new Set(); // the paths of folders that the reader has folded or unfolded

function newFolder(name, path) {
  const tallies = Array.from({ length: measureCount }, () => ({ covered: 0, total: 0 }));
  return { name, path, tallies, children: new Map() };
}

function buildTree(shown) {
  const top = newFolder("", "");
  for (const file of shown) {
    const names = flat.checked ? [file.path] : file.path.split(/(?<=\/)/);
    file.name = names.pop();
    let folder = top;
    for (const name of names) {
      if (!folder.children.has(name)) folder.children.set(name, newFolder(name, folder.path + name));
      folder = folder.children.get(name);
      file.tallies.forEach(({ covered, total }, measure) => {
        folder.tallies[measure].covered += covered;
        folder.tallies[measure].total += total;
      });
    }
    folder.children.set(file, file);
  }
  return top;
}

// A folder that holds just one folder shares its row: "src/main/".
function joined(folder) {
  const [only] = folder.children.values();
  if (folder.children.size > 1 || !only.children) return folder;
  return joined({ ...only, name: folder.name + only.name });
}

const missedLines = (node) => node.tallies[0].total - node.tallies[0].covered;

// Ascending order puts the worst first.
function sortKey(node) {
  if (order.column === 0) return node.children ? 0 : 1;
  if (order.column > measureCount) return -missedLines(node);
  const { covered, total } = node.tallies[order.column - 1];
  return total ? covered / total : 2;
}

const collator = new Intl.Collator(undefined, { numeric: true });
const compare = (a, b) => order.direction * (sortKey(a) - sortKey(b) || collator.compare(a.name, b.name));

// As cov-report writes a meter, rounding down.
function meter({ covered, total }) {
  if (total === 0) return element("span", { className: "meter" }, element("b", {}, "\u2013"));
  const hundredths = Math.floor((covered * 10000) / total);
  const percent = `${(hundredths / 100).toFixed(2)}%`;
  const grade = hundredths >= 9000 ? "good" : hundredths >= 7500 ? "fair" : "low";
  return element("span", { className: `meter ${grade}` }, element("b", {}, percent),
    element("i", { style: `--share:${percent}` }), element("small", {}, `${covered}/${total}`));
}

function folderRow(folder, isOpen) {
  const toggle = () => {
    if (!toggled.delete(folder.path)) toggled.add(folder.path);
    render();
    [...table.querySelectorAll("tbody button")].find((b) => b.value === folder.path).focus();
  };
  const button = element("button", { value: folder.path, ariaExpanded: isOpen, onclick: toggle }, folder.name);
  return element("tr", { className: "folder" }, element("th", { scope: "row" }, button),
    ...folder.tallies.map((tally) => element("td", {}, meter(tally))),
    element("td", {}, String(missedLines(folder))));
}

function* rowsOf(folder, depth, opensFolders) {
  const nodes = [...folder.children.values()].map((node) => (node.children ? joined(node) : node));
  for (const node of nodes.sort(compare)) {
    const isOpen = (opensFolders || nodes.length === 1) !== toggled.has(node.path);
    const row = node.row ?? folderRow(node, isOpen);
    if (node.row) row.querySelector("a").textContent = node.name;
    row.style.setProperty("--depth", depth);
    yield row;
    if (node.children && isOpen) yield* rowsOf(node, depth + 1, opensFolders);
  }
}

function render() {
  const wanted = filter.value.toLowerCase();
  const shown = files.filter((file) => file.path.toLowerCase().includes(wanted) &&
    (!onlyMissed.checked || file.tallies.some(({ covered, total }) => covered < total)));
  fill(table.tBodies[0], rowsOf(buildTree(shown), 0, shown.length <= UNFOLDED_FILES));
  headings.forEach((heading, column) => {
    heading.ariaSort = column !== order.column ? null : order.direction > 0 ? "ascending" : "descending";
  });
  table.caption.textContent = shown.length ? "" : "No file matches.";
}

headings.forEach((heading, column) => {
  const sort = () => {
    order.direction = order.column === column ? -order.direction : 1;
    order.column = column;
    render();
  };
  heading.replaceChildren(element("button", { onclick: sort }, heading.textContent));
});
filter.oninput = () => {
  toggled.clear();
  render();
};
onlyMissed.onchange = flat.onchange = render;
table.createCaption();
table.before(element("div", { className: "tools" }, filter,
  element("label", {}, onlyMissed, "Hide covered"), element("label", {}, flat, "Flat list")));
onKeys({ "/": () => filter.focus() });
render();
