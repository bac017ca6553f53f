// The chosen place with its trend, and what changed in the latest period.

const MOST_BARS = 20;

function drawDetail() {
  const row = state.chosen;
  byId("detail").hidden = !row;
  if (!row) return;
  const point = !hasPoint(row) ? word("noPoint") : row.radius_km ? word("within", row.radius_km) : "";
  const kind = DATA.tables.unlinked.includes(row) ? word("notLinked") : (inLanguage("types")[row.type] ?? row.type);
  byId("name").textContent = row.name;
  byId("about").textContent = [areaOf(row), kind, word("counted", row.mentions, row.texts), point].filter(Boolean).join(" · ");
  const chips = (title, texts) =>
    texts.length ? element("p", {}, word(title), ...texts.map((text) => element("span", { className: "chip" }, text))) : "";
  byId("facts").replaceChildren(
    chips("spellings", (row.spellings ?? []).map(([text, mentions]) => `${text} ${number(mentions)}`)),
    chips("candidates", row.candidates ?? []),
  );
  byId("examples").replaceChildren(...(row.examples ?? []).map((text) => element("li", {}, text)));
  byId("trend").hidden = byId("trend-bar").hidden = !DATA.by;
  if (DATA.by) drawTrend(row);
}

function drawTrend(row) {
  const asShare = byId("shares").checked, texts = (at) => row.by_group[at]?.[1] ?? 0;
  const share = (at) => texts(at) / (DATA.groups[at][1] || 1), value = asShare ? share : texts;
  let groups = [...DATA.groups.keys()], title = word(asShare ? "shareByGroup" : "byGroup", DATA.by);
  if (DATA.periods) {
    groups = groups.slice(0, DATA.periods);
  } else if (groups.length > MOST_BARS) {
    groups = groups.sort((a, b) => texts(b) - texts(a)).slice(0, MOST_BARS);
    title += word("largest", MOST_BARS);
  }
  byId("trend-title").textContent = title;
  const bars = {
    type: "bar",
    y: groups.map(value),
    hovertext: groups.map((at) => `${plain(groupName(at))}<br>${word("ofTexts", texts(at), DATA.groups[at][1], percent(share(at)))}`),
    hoverinfo: "text",
    marker: { color: groups.map((at) => (at === state.group ? COLOURS.chosen : COLOURS.known)) },
  };
  // Ticks count back from the latest period, which is the one that readers look for.
  const step = DATA.periods ? Math.ceil(groups.length / 8) : 1;
  const tickvals = [...groups.keys()].filter((at) => (groups.length - 1 - at) % step === 0);
  const isFew = !asShare && Math.max(...bars.y) < 6;
  const layout = {
    xaxis: { tickvals, ticktext: tickvals.map((at) => plain(groupName(groups[at]), 10)), fixedrange: true, automargin: true },
    yaxis: { tickformat: asShare ? ".2~%" : ",d", dtick: isFew ? 1 : undefined, fixedrange: true, automargin: true, gridcolor: "#eef0f3" },
    margin: { l: 36, r: 24, t: 8, b: 24 },
    hoverlabel: { bgcolor: "#fff", bordercolor: "#b3bcc6", font: FONT },
    hovermode: "closest",
    font: FONT,
  };
  Plotly.react("trend", [bars], layout, PLOT);
}

function drawChanges() {
  const { changes } = DATA;
  byId("changes").hidden = !changes;
  if (!changes) return;
  const list = (name) => {
    const cell = (tag, text, at) => element(tag, { className: at ? "number" : "" }, text);
    const line = ([at, texts, share, before, isClear]) => {
      const row = DATA.tables.places[at], shares = name === "new" ? percent(share) : `${percent(before)} → ${percent(share)}`;
      const made = choosable(row, ...[row.name, number(texts), shares].map((text, at) => cell("td", text, at)));
      made.firstChild.append(element("span", { className: "quiet" }, areaOf(row)));
      if (name === "rising" && !isClear) made.className = "quiet";
      return made;
    };
    const headings = element("tr", {}, ...["name", "texts", "share"].map((key, at) => cell("th", word(key), at)));
    const table = element("table", { id: name }, element("thead", {}, headings), element("tbody", {}, ...changes[name].map(line)));
    return [element("h3", {}, word(name)), changes[name].length ? table : element("p", { className: "quiet" }, word("nothing"))];
  };
  const [, texts] = DATA.groups.find(([name]) => name === changes.latest);
  byId("changes").replaceChildren(
    element("h2", {}, word("latest", changes.latest)),
    element("p", { className: "quiet" }, word("compared", span(changes.before), texts)),
    ...list("rising"),
    changes.rising.some(([, , , , isClear]) => !isClear) ? element("p", { className: "quiet small" }, word("chance")) : "",
    ...list("new"),
  );
}
