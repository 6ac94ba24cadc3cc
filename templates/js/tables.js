// Sorting and filtering. The view lives in the address, so that it can be shared.

const collator = new Intl.Collator("en", { numeric: true });

/** Tables whose rows are all in the page. Their data attributes are the fields. */
function rowItems(rows) {
  return rows.map((row) => ({ ...row.dataset, text: row.textContent, row }));
}

async function claimItems(queueOnly) {
  const { claims } = await loadIndex();
  return queueOnly ? claims.filter(({ rank }) => rank).sort((a, b) => a.rank - b.rank) : claims;
}

function claimRow(model, claim) {
  const row = model.cloneNode(true);
  const [, sign, tone] = claim.look;
  Object.assign(find(".chip", row), { className: `chip ${tone}`, textContent: `${sign} ${claim.label}` });
  Object.assign(find(".claim", row), { href: ROOT + claim.url, textContent: claim.statement });
  find(".why", row).textContent = claim.reason;
  find(".where", row).textContent = claim.patternName;
  find(".kind", row).textContent =
    claim.type.toLowerCase() + (claim.importance === "high" ? " · high importance" : "");
  return row;
}

function selectItems(items, view) {
  const { q = "", sort, ...fields } = Object.fromEntries(view);
  const wanted = Object.entries(fields);
  const has = (field, value) => (Array.isArray(field) ? field.includes(value) : field === value);
  const chosen = items
    .filter((item) => wanted.every(([name, value]) => has(item[name], value)))
    .filter(matcher(q));
  if (!sort) return chosen;
  const [key, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  return chosen.sort((a, b) => direction * collator.compare(a[key], b[key]));
}

function setUpTable(table) {
  const form = find(".filters", table);
  const body = find("tbody", table);
  const headers = findAll("[data-sort]", table);
  const rows = [...body.rows];
  const pageSize = Number(table.dataset.page);
  const total = Number(table.dataset.total ?? rows.length);
  const kind = table.dataset.table;
  let items;
  let limit = pageSize;
  let turn = 0;

  form.append(element("input", { type: "hidden", name: "sort" }));
  const controls = findAll("[name]", form);
  const sort = controls.at(-1);
  const currentView = () => {
    return new URLSearchParams(controls.filter((c) => c.value).map((c) => [c.name, c.value]));
  };

  function fill(view) {
    for (const control of controls) {
      control.value = view.get(control.name) ?? "";
      if (control.selectedIndex < 0) control.value = "";
    }
  }

  /** The rows to show and how many match. The page's own rows serve until a filter needs more. */
  async function lookUp(view) {
    if (!view.size && (limit <= rows.length || total === rows.length)) {
      return [rows.slice(0, limit), total];
    }
    items ??= kind === "rows" ? rowItems(rows) : await claimItems(kind === "queue");
    const chosen = selectItems(items, view);
    return [chosen.slice(0, limit).map((item) => item.row ?? claimRow(rows[0], item)), chosen.length];
  }

  async function draw() {
    const [view, mine] = [currentView(), ++turn];
    const [shown, matching] = await lookUp(view);
    if (mine !== turn) return;
    body.replaceChildren(...shown);
    table.classList.add("drawn");
    const [a, b, c] = [shown.length, matching, total].map((count) => count.toLocaleString("en"));
    find(".table-foot [role=status]", table).textContent =
      matching === total ? `Showing ${a} of ${c}` : `Showing ${a} of ${b} that match, out of ${c}`;
    find("[data-more]", table).hidden = shown.length === matching;
    find("[data-clear]", table).hidden = !view.size;
    for (const header of headers) {
      const key = header.dataset.sort;
      header.ariaSort = { [key]: "ascending", [`-${key}`]: "descending" }[sort.value] ?? null;
    }
  }

  function change() {
    const address = new URL(location.href);
    address.search = currentView();
    history.replaceState(null, "", address);
    memory.set(`sort ${location.pathname}`, sort.value);
    limit = pageSize;
    draw();
  }

  for (const header of headers) {
    const key = header.dataset.sort;
    const onclick = () => {
      sort.value = sort.value === key ? `-${key}` : key;
      change();
    };
    header.replaceChildren(element("button", { type: "button", onclick }, header.textContent));
  }
  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  find("[data-clear]", table).addEventListener("click", () => {
    fill(new URLSearchParams());
    change();
  });
  find("[data-more]", table).addEventListener("click", () => {
    limit += Math.max(pageSize, 50);
    draw();
  });

  // A shared address gives exactly its own view. A bare index takes the reader's last sort.
  const remembered = kind === "queue" ? "" : memory.get(`sort ${location.pathname}`);
  fill(new URLSearchParams(location.search || { sort: remembered ?? "" }));
  draw();
}

whenReady(() => findAll("[data-table]").forEach(setUpTable));
