// The ranked table. Only its first rows are in the page; scrolling adds more.

const ROWS_AT_ONCE = 100;
const collator = new Intl.Collator("ja");
const COLUMNS = {
  rank: (a, b) => a.rank - b.rank,
  name: (a, b) => collator.compare(a.name, b.name),
  area: (a, b) => collator.compare(areaOf(a), areaOf(b)),
  mentions: (a, b) => mentionsAndTexts(a)[0] - mentionsAndTexts(b)[0],
  texts: (a, b) => mentionsAndTexts(a)[1] - mentionsAndTexts(b)[1],
};
const isText = (column) => column === "name" || column === "area";
let listed = [], mostListed = 0;

// Those of the table that the group and the search leave. A search keeps the ranks.
function matchingRows() {
  const rows = DATA.tables[state.table].filter(mentionsAndTexts).sort((a, b) => COLUMNS.mentions(b, a));
  rows.forEach((row, at) => (row.rank = at + 1));
  const wanted = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const searched = (row) => (row.searched ??= folded([row.name, areaOf(row), ...(row.spellings ?? []).map(([text]) => text)].join(" ")));
  return rows.filter((row) => wanted.every((part) => searched(row).includes(part)));
}

function drawTable(rows) {
  const { by, down } = state.sort;
  listed = rows.toSorted((a, b) => (down ? -1 : 1) * COLUMNS[by](a, b));
  mostListed = rows.reduce((most, row) => Math.max(most, mentionsAndTexts(row)[0]), 1);
  const heading = (column) => {
    const onclick = () => {
      state.sort = { by: column, down: column === by ? !down : column === "mentions" || column === "texts" };
      drawTable(rows);
      byId(`sort-${column}`).focus();
    };
    const ariaSort = column === by ? (down ? "descending" : "ascending") : null;
    const button = element("button", { id: `sort-${column}`, type: "button", onclick }, word(column));
    return element("th", { className: isText(column) ? "" : "number", ariaSort }, button);
  };
  byId("headings").replaceChildren(element("tr", {}, ...Object.keys(COLUMNS).map(heading)));
  byId("rows").replaceChildren();
  byId("scroller").scrollTop = 0;
  byId("empty").hidden = listed.length > 0;
  addRows();
}

function addRows() {
  const body = byId("rows"), done = body.children.length;
  body.append(...listed.slice(done, done + ROWS_AT_ONCE).map(tableRow));
  byId("more").textContent = word("more", listed.length - body.children.length);
  byId("more").hidden = listed.length === body.children.length;
}

function tableRow(row) {
  const [mentions, texts] = mentionsAndTexts(row);
  const others = (row.spellings ?? []).map(([text]) => text).filter((text) => !text.includes(row.name));
  const bar = element("td", { className: "number mentions" }, number(mentions));
  bar.style.setProperty("--part", `${(100 * mentions) / mostListed}%`);
  return choosable(
    row,
    element("td", { className: "number quiet" }, number(row.rank)),
    element("td", {}, element("span", {}, row.name), element("span", { className: "quiet" }, others.slice(0, 2).join("・"))),
    element("td", { className: "quiet small area" }, areaOf(row)),
    bar,
    element("td", { className: "number" }, number(texts)),
  );
}

function choosable(row, ...cells) {
  const onkeydown = (event) => event.key === "Enter" && choose(row);
  return element("tr", { row, tabIndex: 0, ariaCurrent: row === state.chosen, onclick: () => choose(row), onkeydown }, ...cells);
}
