// The page as a whole: its controls, and what each of them redraws.

function choose(row) {
  state.chosen = row;
  for (const line of document.querySelectorAll("tbody tr")) line.ariaCurrent = line.row === row;
  drawDetail();
  bringIntoView(row);
}

function drawRows({ fit = false } = {}) {
  const rows = matchingRows();
  if (!rows.includes(state.chosen)) state.chosen = rows[0] ?? state.chosen;
  const tab = (name) => {
    const onclick = () => {
      state.table = name;
      drawRows();
    };
    const count = element("span", { className: "quiet small" }, ` ${number(DATA.tables[name].filter(mentionsAndTexts).length)}`);
    return element("button", { id: `tab-${name}`, type: "button", ariaPressed: name === state.table, onclick }, word(name), count);
  };
  byId("tabs").replaceChildren(...["places", "municipalities", "prefectures", "unlinked"].map(tab));
  drawTable(rows);
  drawChanges();
  drawDetail();
  return showOnMap(rows, { fit });
}

function drawPage() {
  document.documentElement.lang = state.language;
  document.title = [word("title"), ...DATA.sources.slice(0, 1)].join(" · ");
  for (const one of document.querySelectorAll("[data-word]")) one.textContent = word(one.dataset.word);
  for (const one of document.querySelectorAll("[data-label]")) one.placeholder = one.ariaLabel = word(one.dataset.label);
  const periods = DATA.groups.slice(0, DATA.periods).map(([name]) => name);
  const files = DATA.sources.slice(0, 3).join(", ") + (DATA.sources.length > 3 ? ", …" : "");
  byId("sources").textContent = [files, span(periods)].filter(Boolean).join(" · ");
  const [texts, withPlaces, mentions] = DATA.totals;
  const totals = { texts: number(texts), withPlaces: percent(withPlaces / (texts || 1)), mentions: number(mentions) };
  totals.places = number(DATA.tables.places.length);
  const total = ([key, value]) => element("div", {}, element("dt", {}, word(key)), element("dd", {}, value));
  byId("totals").replaceChildren(...Object.entries(totals).map(total));
  const options = [...DATA.groups.keys()].filter((at) => DATA.groups[at][1]).map((at) => new Option(groupName(at), at));
  byId("group").replaceChildren(new Option(word("allGroups", DATA.by), ""), ...options);
  byId("group").value = state.group ?? "";
  byId("group").hidden = !DATA.by;
  return drawRows();
}

let typing;
byId("search").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => drawRows({ fit: true }), 150);
};
byId("group").onchange = ({ target }) => {
  state.group = target.value === "" ? null : Number(target.value);
  drawRows();
};
byId("language").onclick = () => {
  state.language = state.language === "ja" ? "en" : "ja";
  drawPage();
};
byId("shares").onchange = drawDetail;
byId("more").onclick = addRows;
byId("scroller").onscroll = ({ target }) => target.scrollHeight - target.scrollTop < 2 * target.clientHeight && addRows();
drawPage().then(() => {
  setUpMap();
  document.body.dataset.ready = "";
});
