// Files here are joined in order of name, and run as one classic script so that file:// works.
"use strict";

const ROOT = new URL(document.currentScript.dataset.root, location.href).href;
const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];
const whenReady = (start) => document.addEventListener("DOMContentLoaded", start);

/** Children are appended as nodes or as text, never parsed as HTML. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Storage may be switched off, and then nothing is remembered. */
const memory = {
  get(key) {
    try {
      return localStorage.getItem(`factsite ${ROOT} ${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`factsite ${ROOT} ${key}`, value);
    } catch {}
  },
};

document.documentElement.classList.add("scripted");
document.documentElement.dataset.scheme = memory.get("scheme") ?? "";

whenReady(() => {
  find(".scheme")?.addEventListener("click", () => {
    const page = document.documentElement.dataset;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    page.scheme = (page.scheme || system) === "dark" ? "light" : "dark";
    memory.set("scheme", page.scheme);
  });

  const folder = () => decodeURIComponent(location.pathname.split("/").at(-2));
  const twin = findAll("[data-forward]").find((link) => link.dataset.forward === folder());
  if (twin) location.replace(twin.href + location.hash);
});
