// Search over titles and claims: as you type in the header, and in full on its own page.

async function searchResults(query, limit) {
  const { pages, claims } = await loadIndex();
  const matches = matcher(query);
  const found = [...pages.filter(matches), ...claims.filter(matches)];
  const links = found.slice(0, limit).map((item) => {
    const about = item.about ?? `${item.label} · ${item.patternName}`;
    return element("a", { href: ROOT + item.url }, item.title ?? item.statement, element("small", {}, about));
  });
  const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "result" : "results"}`;
  const cut = found.length > limit ? `; these are the first ${limit}` : "";
  return [element("p", {}, `${count} for “${query}”${cut}`), ...links];
}

whenReady(async () => {
  const form = find("form.search");
  if (!form) return;
  const input = form.elements.q;
  const page = find("[data-search-page]");
  const results = page ?? find(".search-results", form);

  async function show() {
    const query = input.value.trim();
    const nodes = query ? await searchResults(query, page ? 200 : 8) : [];
    if (query !== input.value.trim()) return;
    results.replaceChildren(...nodes);
    results.hidden = !query;
  }

  input.addEventListener("input", show);
  if (page) {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
    return show();
  }
  input.addEventListener("focus", () => loadIndex().then(show));
  document.addEventListener("click", ({ target }) => {
    if (!form.contains(target) || target.closest("a")) results.hidden = true;
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...findAll("a", results)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.key === "Escape") {
      results.hidden = true;
      event.target.blur();
    }
  });
});
