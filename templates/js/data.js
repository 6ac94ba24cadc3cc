// The index of titles and claims, loaded on first use, and matching text against it.

let indexLoading;

function loadIndex() {
  indexLoading ??= new Promise((resolve, reject) => {
    const src = `${ROOT}search/search_index.js`;
    const onload = () => resolve(unpackIndex(window.factsiteIndex));
    document.head.append(element("script", { src, onload, onerror: reject }));
  });
  return indexLoading;
}

/** The arrays are laid out in report/site/search.py. */
function unpackIndex({ looks, reports, changed, patterns }) {
  const severities = Object.keys(looks);
  const pages = reports.map(({ title, url, kind, summary }) => {
    return { title, url, about: `${kind} · ${summary}`, text: title };
  });
  const claims = [];
  for (const [patternId, patternName, url, state, category, scale, rows] of patterns) {
    const about = `Pattern ${patternId} · ${looks[state][0]}`;
    pages.push({ title: patternName, url, about, text: `${patternId} ${patternName}` });
    for (const row of rows) {
      const [id, statement, quote, verdict, label, look, type, importance, rank, reason, source] = row;
      claims.push({
        statement, verdict, label, type, importance, rank, reason, source, patternName, category, scale,
        url: `${url}#c-${id}`,
        look: looks[look],
        severity: severities.indexOf(verdict),
        change: changed[id] ? [changed[id], "any"] : [],
        text: `${statement} ${quote} ${patternName} ${id}`,
      });
    }
  }
  return { pages, claims };
}

/** Ignores case, accents, kinds of quote and dash, and the commas in 1,200. */
function foldText(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|(?<=\d),(?=\d{3})|["“”]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[‐-―−]/g, "-");
}

/** A test for items whose text has every word of the query. 20 does not match 2019 or 1.20. */
function matcher(query) {
  const words = foldText(query).split(/\s+/).filter(Boolean).map((word) => {
    const literal = word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const before = /^\d/.test(word) ? "(?<!\\d|\\d\\.)" : "";
    const after = /\d$/.test(word) ? "(?!\\d)" : "";
    return new RegExp(before + literal + after);
  });
  return (item) => words.every((word) => word.test((item.folded ??= foldText(item.text))));
}
