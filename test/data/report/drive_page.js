// Appended to a page of the HTML report by test/e2e/report_html.sh, with that test's steps after it.
const seen = [];
const see = (...facts) => seen.push(facts.join(" "));
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const all = (selector) => [...document.querySelectorAll(selector)];
const textOf = (selector) => all(selector).map((node) => node.textContent).join(",");
const click = (selector, text) => all(selector).find((node) => node.textContent === text).click();
function type(text) {
  const field = document.querySelector("input[type=search]");
  field.value = text;
  field.dispatchEvent(new Event("input"));
}
addEventListener("error", (event) => see("error:", event.message));
function drive(steps) {
  addEventListener("load", () => {
    try {
      steps();
    } finally {
      document.body.textContent = seen.map((fact) => `\nseen ${fact}\n`).join("");
    }
  });
}
