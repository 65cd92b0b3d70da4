// The listing of one source file. It is cut into blocks of a fixed height, which hold plain text,
// so that the browser's search finds everything, and are painted when they come near the view.
"use strict";

const BLOCK_LINES = 100;
const SECTION_BLOCKS = 20; // the browser lays out only the sections in view
const OUTCOMES = ["true", "false", "case", "no case matched"];

// --- The data

const data = JSON.parse(document.getElementById("data").textContent);
const source = document.getElementById("source");
const texts = source.textContent.replace(/\n$/, "").split("\n");
source.remove();

const lines = new Map(); // the executable ones, by number, in order
for (let i = 0; i < data.lines.length; i += 4) {
  const [number, count, changed, testSet] = data.lines.slice(i, i + 4);
  lines.set(number, { number, count, changed, testSet, branches: [], decisions: [] });
  while (texts.length < number) texts.push("");
}
for (let i = 0; i < data.branches.length; i += 4) {
  const [number, kind, labelLine, count] = data.branches.slice(i, i + 4);
  const name = labelLine ? `case on line ${labelLine}` : OUTCOMES[kind];
  lines.get(number).branches.push({ name, count });
}
for (const decision of data.decisions) {
  let number = decision.line; // which may be a later line of its statement
  while (number > 0 && !lines.has(number)) number--;
  (lines.get(number) ?? lines.get(data.lines[0])).decisions.push(decision);
}

const conditionsOf = (line) => line.decisions.flatMap((decision) => decision.conditions);

function stateOf(line) {
  if (line.count === 0) return "missed";
  const isWhole = line.branches.every((branch) => branch.count > 0) &&
    conditionsOf(line).every((condition) => condition.covered);
  return isWhole ? "covered" : "partial";
}

// The lines that keys jump to. A run of missed lines is one stop.
const stops = { missed: [], partial: [], changed: [] };
let previous = {};
for (const line of lines.values()) {
  line.state = stateOf(line);
  if (line.state === "partial" || (line.state === "missed" && previous.state !== "missed"))
    stops[line.state].push(line.number);
  if (line.changed && !previous.changed) stops.changed.push(line.number);
  previous = line;
}

function testsOf(line) {
  const runs = data.testSets[line.testSet];
  const names = [];
  for (let i = 0; i < runs.length; i += 2)
    for (let n = 0; n < runs[i + 1]; n++) names.push(data.tests[runs[i] + n]);
  return names.sort();
}

// --- Syntax

const COMMENT = String.raw`\/\*[^]*?(?:\*\/|$)|\/\/.*`;
const STRING = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const words = (list) => String.raw`\b(?:${list.replaceAll(" ", "|")})\b`;
const SYNTAX = Object.entries({
  comment: COMMENT,
  string: STRING,
  directive: String.raw`#(?<=(?:^|\n)[ \t]*#)[ \t]*\w+`,
  keyword: words("alignas alignof asm auto break case const constexpr continue default do else " +
    "enum extern for goto if inline register restrict return sizeof static static_assert struct " +
    "switch thread_local typedef typeof union volatile while _Alignas _Alignof _Atomic _Generic " +
    "_Noreturn _Static_assert _Thread_local"),
  type: words("bool char double float int long short signed unsigned void _Bool _Complex \\w+_t"),
  constant: String.raw`\b\d(?:[eEpP][+-]|'?[\w.])*|${words("NULL nullptr true false")}`,
  call: String.raw`\b[A-Za-z_]\w*(?=\()`,
});
const TOKEN = new RegExp(SYNTAX.map(([, pattern]) => `(${pattern})`).join("|"), "g");
const COMMENT_OR_STRING = new RegExp(`${COMMENT}|${STRING}`, "g");

const blockText = (index) => texts.slice(index * BLOCK_LINES, (index + 1) * BLOCK_LINES).join("\n");

// What to put before each block's text, so that a comment that runs into it is seen as one.
const openings = [""];
function openingOf(index) {
  while (openings.length <= index) {
    const text = openings.at(-1) + blockText(openings.length - 1);
    const last = text.match(COMMENT_OR_STRING)?.at(-1) ?? "";
    openings.push(last.startsWith("/*") && !last.slice(2).endsWith("*/") ? "/* " : "");
  }
  return openings[index];
}

// A <code> for each line of a block.
function colouredLines(index) {
  const opening = openingOf(index);
  const text = opening + blockText(index);
  const codes = [element("code")];
  let done = opening.length;
  const addUpTo = (end, className) => {
    text.slice(done, end).split("\n").forEach((piece, i) => {
      if (i > 0) codes.push(element("code"));
      if (piece) codes.at(-1).append(className ? element("span", { className }, piece) : piece);
    });
    done = Math.max(done, end);
  };
  for (const token of text.matchAll(TOKEN)) {
    addUpTo(token.index);
    addUpTo(token.index + token[0].length, SYNTAX[token.slice(1).findIndex(Boolean)][0]);
  }
  addUpTo(text.length);
  return codes;
}

// --- The listing

const compact = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "floor", maximumSignificantDigits: 3 });
const shortCount = (count) => (count < 100000 ? String(count) : compact.format(count));
const fullCount = (count) => count.toLocaleString("en");
const times = (count) => (count === 0 ? "never" : count === 1 ? "once" : `${fullCount(count)} times`);
const span = (className, text = "") => element("span", { className }, text);

function share(things, isCovered) {
  const covered = things.filter(isCovered).length;
  return things.length ? span(covered < things.length ? "share short" : "share", `${covered}/${things.length}`) : span("share");
}

function lineRow(number, code) {
  const line = lines.get(number);
  const row = element("div", { id: `L${number}`, className: `line ${line?.state ?? ""}` },
    element("a", { href: `#L${number}`, tabIndex: -1 }, String(number)),
    span("count", line ? shortCount(line.count) : ""),
    share(line?.branches ?? [], (branch) => branch.count > 0));
  if (data.decisions.length) row.append(share(line ? conditionsOf(line) : [], (condition) => condition.covered));
  row.classList.toggle("changed", Boolean(line?.changed));
  row.append(span("mark"), code);
  return row;
}

const listing = element("div", { id: "listing" });
const view = element("div", { id: "view", tabIndex: 0 }, listing);
const holding = (lineCount, className) => ({ className, style: `--lines:${lineCount}` });
const blocks = Array.from({ length: Math.ceil(texts.length / BLOCK_LINES) }, (_, index) => {
  const lineCount = Math.min(BLOCK_LINES, texts.length - index * BLOCK_LINES);
  return element("div", { ...holding(lineCount, "block plain"), index }, blockText(index));
});
for (let first = 0; first < blocks.length; first += SECTION_BLOCKS) {
  const lineCount = Math.min(SECTION_BLOCKS * BLOCK_LINES, texts.length - first * BLOCK_LINES);
  const members = blocks.slice(first, first + SECTION_BLOCKS);
  listing.append(element("div", holding(lineCount, "section"), ...members));
}
const blockOf = (number) => Math.floor((number - 1) / BLOCK_LINES);

function paint(block) {
  if (!block.classList.contains("plain")) return;
  block.classList.remove("plain");
  fill(block, colouredLines(block.index).map((code, i) => lineRow(block.index * BLOCK_LINES + i + 1, code)));
}

// A strip beside the listing that shows where the misses are.
function overview() {
  const SLOTS = 400;
  const strip = element("div", { id: "overview", ariaHidden: true });
  const slots = new Map();
  for (const line of lines.values()) {
    const slot = Math.floor(((line.number - 1) * SLOTS) / texts.length);
    if (line.state !== "covered" && slots.get(slot)?.state !== "missed") slots.set(slot, line);
  }
  for (const [slot, { state, number }] of slots) {
    const style = `top:${(100 * slot) / SLOTS}%;height:${100 / Math.min(SLOTS, texts.length)}%`;
    strip.append(element("a", { className: state, href: `#L${number}`, tabIndex: -1, style }));
  }
  return strip;
}

// --- The side panel

const details = element("section", { id: "details", ariaLive: "polite" });
const fact = (isGood, name, value) => element("li", { className: isGood ? "" : "short" }, name, span("value", value));

function conditionFacts(condition, index) {
  const name = element("code", {}, element("b", {}, `C${index + 1} `), condition.text ?? "");
  const needs = condition.needs.map((inputs) =>
    [...inputs].flatMap((value, i) => (value === "-" ? [] : `C${i + 1}=${value}`)).join(" "));
  const item = fact(condition.covered, name, `T ${shortCount(condition.true)} \u00b7 F ${shortCount(condition.false)}`);
  item.append(...needs.map((inputs) => element("p", {}, `needs ${inputs}`)));
  return item;
}

function showDetails(number) {
  const line = lines.get(number);
  const verdict = !line ? "is not executable" : line.count ? `ran ${times(line.count)}` : "never ran";
  details.replaceChildren(element("h2", {}, `Line ${number} ${verdict}`));
  const addList = (title, items) => {
    if (items.length === 0) return;
    details.append(element("h3", {}, title), element("ul"));
    fill(details.lastChild, items);
  };
  if (!line) return;
  addList("Branches", line.branches.map(({ name, count }) => fact(count > 0, name, times(count))));
  for (const { formula, conditions } of line.decisions) addList(`MC/DC of ${formula}`, conditions.map(conditionFacts));
  addList("Tests", testsOf(line).map((name) => element("li", {}, name)));
}

function functionList() {
  const filter = element("input", { type: "search", placeholder: "Filter functions  /", ariaLabel: "Filter functions" });
  const list = element("nav", { id: "functions" });
  const links = data.functions.map(({ name, line, count, skipped }) =>
    element("a", { href: `#L${line}`, className: count ? "" : "short", title: skipped ?? name },
      span("name", name), span("value", skipped && !count ? "skipped" : shortCount(count))));
  filter.oninput = () =>
    fill(list, links.filter((link) => link.firstChild.textContent.toLowerCase().includes(filter.value.toLowerCase())));
  filter.oninput();
  onKeys({ "/": () => filter.focus() });
  return [filter, list];
}

// --- Moving about

let selected = 0;
const lineHeight = () => listing.offsetHeight / texts.length;

function visibleLines() {
  const first = Math.floor(view.scrollTop / lineHeight()) + 1;
  return { first, last: first + Math.floor(view.clientHeight / lineHeight()) - 1 };
}

function paintView() {
  const { first, last } = visibleLines();
  blocks.slice(blockOf(first), blockOf(last + BLOCK_LINES / 2) + 1).forEach(paint);
}

function select(number) {
  if (!(number >= 1 && number <= texts.length)) return;
  paint(blocks[blockOf(number)]);
  document.getElementById(`L${selected}`)?.classList.remove("selected");
  document.getElementById(`L${number}`).classList.add("selected");
  selected = number;
  showDetails(number);
}

function reveal(number) {
  view.scrollTop = (number - 1) * lineHeight() - view.clientHeight / 3;
  paintView();
}

function link(number) {
  select(number);
  history.replaceState(null, "", `#L${number}`);
}

// Goes on from the selected line if it is in view, or else from the view, and wraps around.
function jump(kind, direction) {
  const { first, last } = visibleLines();
  const from = selected >= first && selected <= last ? selected : direction > 0 ? first - 1 : last + 1;
  const numbers = direction > 0 ? stops[kind] : stops[kind].toReversed();
  const target = numbers.find((number) => (number - from) * direction > 0) ?? numbers[0];
  if (!target) return;
  link(target);
  reveal(target);
}

function followHash() {
  const number = Number(location.hash.slice("#L".length));
  select(number);
  if (number && selected === number) reveal(number);
  view.focus({ preventScroll: true });
}

function jumpButtons() {
  const kinds = [["missed", "Missed", "n", "p"], ["partial", "Partly taken", "]", "["], ["changed", "Changed", "c", "C"]];
  return kinds.filter(([kind]) => stops[kind].length).map(([kind, title, nextKey, previousKey]) => {
    onKeys({ [nextKey]: () => jump(kind, 1), [previousKey]: () => jump(kind, -1) });
    const button = (arrow, key, direction) =>
      element("button", { title: `${direction > 0 ? "Next" : "Previous"} (${key})`, onclick: () => jump(kind, direction) },
        arrow, element("kbd", {}, key));
    return element("div", { className: `jump ${kind}` }, span("mark"), span("name", title),
      span("value", fullCount(stops[kind].length)), button("\u2191", previousKey, -1), button("\u2193", nextKey, 1));
  });
}

// --- The page

const widest = texts.reduce((most, text) => Math.max(most, text.replaceAll("\t", "        ").length), 0);
const main = element("main", {}, view, overview(), element("aside", {}, ...jumpButtons(), details, ...functionList()));
main.style = `--digits:${String(texts.length).length};--shares:${data.decisions.length ? 2 : 1};--widest:${widest}`;
view.prepend(element("div", { className: "line heading" }, element("a"), span("count", "count"),
  span("share", "branch"), data.decisions.length ? span("share", "mc/dc") : ""));
details.append(element("p", {}, "Select a line to see its branches, conditions and tests."));
document.body.append(main);

if (blocks.length <= SECTION_BLOCKS) blocks.forEach(paint);
view.onscroll = onresize = paintView;
listing.onclick = (event) => {
  const row = event.target.closest(".line");
  if (!row || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link(Number(row.id.slice("L".length)));
};
onKeys({ u: () => document.getElementById("up").click() });
addEventListener("hashchange", followHash);
followHash();
paintView();
