// What both kinds of page use: making elements, keys, and the choice of light or dark.
"use strict";

// An element with these properties and children. A string becomes text, never markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Replaces the children of `parent` with a list of any length.
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

// Calls actions[key] for a key that is pressed outside a text field.
function onKeys(actions) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.type === "search") {
      if (event.key === "Escape") event.target.blur();
    } else if (Object.hasOwn(actions, event.key)) {
      event.preventDefault();
      actions[event.key]();
    }
  });
}

// Storage is closed to some pages, such as sandboxed ones; they forget the theme.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function switchTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem("fxcc-theme", style.colorScheme));
}

document.documentElement.classList.add("scripted");
document.documentElement.style.colorScheme = withStorage((storage) => storage["fxcc-theme"]) ?? "";
onKeys({ t: switchTheme });
addEventListener("DOMContentLoaded", () => {
  const properties = { id: "theme", title: "Light or dark (t)", onclick: switchTheme };
  document.querySelector("header").append(element("button", properties, "Theme"));
});
