// Choosing a claim opens its card beside the text, or under its paragraph on a narrow screen.

const narrow = matchMedia("screen and (max-width: 64rem)");
let chosen = null; // { card, wasOpen, putBack }

const claimOf = (card) => CSS.escape(card.id.slice(2));
const badgeOf = (card) => find(`.badge[href="#c-${claimOf(card)}"]`);

function cardAt(hash) {
  const target = document.getElementById(hash.slice(1));
  return target?.matches(".card") ? target : null;
}

function highlight(card, on) {
  for (const node of [card, badgeOf(card), ...findAll(`[data-claims~="${claimOf(card)}"]`)]) {
    node?.classList.toggle("selected", on);
  }
}

/** Splits the essay after the badge's block, so that the card takes none of the essay's style. */
function placeUnder(badge, card) {
  const essay = badge.closest(".essay");
  const block = badge.closest(".essay > *");
  const rest = essay.cloneNode(false);
  const seat = document.createComment("");
  while (block.nextSibling) rest.append(block.nextSibling);
  card.replaceWith(seat);
  essay.after(card, rest);
  return () => {
    seat.replaceWith(card);
    essay.append(...rest.childNodes);
    rest.remove();
  };
}

function release() {
  if (!chosen) return;
  highlight(chosen.card, false);
  chosen.card.classList.toggle("open", chosen.wasOpen);
  chosen.putBack?.();
  chosen = null;
}

/** `from` is what was clicked. It stays where it is on the screen. */
function choose(card, from = null) {
  const top = from?.getBoundingClientRect().top;
  const badge = badgeOf(card);
  const onCard = card.contains(from);
  release();
  chosen = { card, wasOpen: card.classList.contains("open") };
  card.classList.add("open");
  card.classList.remove("muted");
  highlight(card, true);

  const panel = card.closest(".reader > .evidence");
  if (panel && !narrow.matches) {
    if (!from || onCard) badge?.scrollIntoView({ block: "nearest" });
    showInPanel(card, panel);
    return;
  }
  if (panel && badge && !onCard) chosen.putBack = placeUnder(badge, card);
  if (from) scrollBy(0, from.getBoundingClientRect().top - top);
  const hidden = card.getBoundingClientRect().top - innerHeight * 0.45;
  if (!onCard && (!from || hidden > 0)) scrollBy(0, hidden);
}

function showInPanel(card, panel) {
  const box = () => card.getBoundingClientRect();
  panel.scrollTop += box().top - panel.getBoundingClientRect().top - 40;
  // Near the head or the foot of the page, part of the panel is off the screen.
  const ceiling = parseFloat(getComputedStyle(panel).top);
  const below = Math.min(box().bottom - innerHeight, panel.getBoundingClientRect().top - ceiling);
  if (box().top < ceiling) scrollBy(0, box().top - ceiling);
  else if (below > 0) scrollBy(0, below);
}

function setAddress(card) {
  history.replaceState(null, "", card ? `#${card.id}` : location.pathname + location.search);
}

/** Move to the next or previous card that matches, in reading order. */
function stepThrough(cards, selector, step) {
  const from = chosen ? cards.indexOf(chosen.card) : step > 0 ? -1 : 0;
  const ahead = cards.map((_, index) => cards.at((from + step * (index + 1)) % cards.length));
  const card = ahead.find((next) => next.matches(selector) && !next.matches(".muted"));
  if (!card) return;
  choose(card);
  setAddress(card);
  find(".card-head", card).focus({ preventScroll: true });
}

async function copyLink(link) {
  const address = new URL(link.href);
  if (address.protocol !== "file:") address.pathname = address.pathname.replace(/index\.html$/, "");
  try {
    await navigator.clipboard.writeText(address.href);
    link.textContent = "Copied";
    setTimeout(() => (link.textContent = "Copy link"), 2000);
  } catch {
    // Plain http, as on many internal servers, has no clipboard.
    prompt("Copy this link", address.href);
  }
}

function onReaderClick(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a");
  const mark = getSelection().isCollapsed && event.target.closest("[data-claims]:not(.muted)");
  const card = cardAt(link ? link.getAttribute("href") : `#c-${mark?.dataset?.claims.split(" ").at(-1)}`);
  if (!card) return;
  event.preventDefault();
  if (link?.matches("[data-copy]")) return copyLink(link);
  if (link?.matches(".card-head") && card.matches(".open")) {
    if (chosen?.card === card) {
      release();
      setAddress(null);
    }
    card.classList.remove("open");
    return;
  }
  choose(card, link && !link.matches(".badge, .card-head") ? null : (link ?? mark));
  setAddress(card);
  if (event.detail === 0) find(".card-head", card).focus({ preventScroll: true });
}

whenReady(() => {
  const cards = findAll(".card");
  if (!cards.length) return;
  const followAddress = () => cardAt(location.hash) && choose(cardAt(location.hash));
  followAddress();
  // The browser makes its own jump to the anchor as the page loads, and loses the title.
  addEventListener("load", () => {
    if (!cardAt(location.hash)) return;
    scrollTo(0, 0);
    followAddress();
  });
  addEventListener("hashchange", followAddress);
  narrow.addEventListener("change", () => chosen && choose(chosen.card));
  document.addEventListener("click", onReaderClick);
  find("[data-step]")?.addEventListener("click", () => stepThrough(cards, ".finding", 1));

  for (const box of findAll("[data-toggle]")) {
    box.addEventListener("change", () => {
      const nodes = findAll(`:is(.badge, .card, [data-claims]).${box.dataset.toggle}`);
      for (const node of nodes) node.classList.toggle("muted", !box.checked);
    });
  }
  Object.assign(KEYS, {
    n: () => stepThrough(cards, ".finding", 1),
    p: () => stepThrough(cards, ".finding", -1),
    j: () => stepThrough(cards, ".card", 1),
    k: () => stepThrough(cards, ".card", -1),
    c: () => chosen && copyLink(find("[data-copy]", chosen.card)),
    Escape() {
      const badge = chosen && badgeOf(chosen.card);
      release();
      setAddress(null);
      badge?.focus();
    },
  });
});
