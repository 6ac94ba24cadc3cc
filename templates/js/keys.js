// Keyboard shortcuts. reader.js adds those that move between claims.

const KEYS = {
  "/": () => find("form.search input")?.focus(),
  "[": () => find("a[rel=prev]")?.click(),
  "]": () => find("a[rel=next]")?.click(),
  u: () => location.assign(`${ROOT}index.html`),
  "?": showKeys,
};

const KEY_HELP = [
  ["n p", "Next and previous finding"],
  ["j k", "Next and previous claim"],
  ["c", "Copy the claim’s link"],
  ["Esc", "Back to the text"],
  ["[ ]", "Previous and next pattern"],
  ["u", "Up to the dashboard"],
  ["/", "Search"],
  ["?", "This list"],
];

function showKeys() {
  const lines = KEY_HELP.map(([keys, meaning]) => {
    const caps = keys.split(" ").flatMap((key) => [element("kbd", {}, key), " "]);
    return element("p", {}, element("span", {}, ...caps), meaning);
  });
  const dialog = element("dialog", { className: "keys", ariaLabel: "Keys" }, element("h2", {}, "Keys"), ...lines);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("input:not([type=checkbox]), select, textarea, dialog");
  const command = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (typing || command || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});

whenReady(() => find("[data-show-keys]")?.addEventListener("click", showKeys));
