// The map: Web Mercator on plain axes, which needs neither WebGL nor a network. A unit is a degree of longitude.

const MOST_POINTS = 1200, MOST_NAMES = 22, LEADING_NAMES = 3, MOST_TOWNS = 45;
const TOWNS_WITHIN = 4.5, LEAST_SPAN = 0.6, TILE_PIXELS = 256;
const JAPAN = [{ lon: 123.5, lat: 24 }, { lon: 146, lat: 45.5 }];

const mercator = (lat) => (Math.asinh(Math.tan((Math.max(-85, Math.min(85, lat)) * Math.PI) / 180)) * 180) / Math.PI;
const hasPoint = (row) => row.lat !== undefined;
const isInJapan = (row) => row.lon > 122 && row.lon < 154 && row.lat > 20 && row.lat < 46;
let mapped = [], drawn = [], view = null;

function land(rings, fill, line) {
  const x = [], y = [];
  for (const steps of rings) {
    for (let at = 0, lon = 0, lat = 0; at < steps.length; at += 2) {
      x.push((lon += steps[at]) / 1000);
      y.push(mercator((lat += steps[at + 1]) / 1000));
    }
    x.push(null);
    y.push(null);
  }
  return { x, y, mode: "lines", fill: "toself", fillcolor: fill, line: { color: line, width: 0.8 }, hoverinfo: "skip" };
}
const LAND = [land(OUTLINE.abroad, "#eceeef", "#eceeef"), land(OUTLINE.japan, "#fcfcf9", "#b3bcc6")];

// A view is its centre, and its scale in pixels to the unit.
function viewOf([west, east], [south, north]) {
  const { clientWidth, clientHeight } = byId("map");
  const scale = Math.min(clientWidth / Math.max(east - west, LEAST_SPAN), clientHeight / Math.max(north - south, LEAST_SPAN));
  return { x: (west + east) / 2, y: (south + north) / 2, scale: scale * 0.8 };
}

// A few far-off mentions must not shrink the region that the texts are about.
function viewOfRows(rows) {
  const home = rows.filter(isInJapan), points = home.length ? home : rows.length ? rows : JAPAN;
  const weight = (row) => (row.mentions ? mentionsAndTexts(row)[0] : 1);
  const leftOut = points.length > 30 ? 0.07 * points.reduce((sum, row) => sum + weight(row), 0) : 0;
  const ends = (along) =>
    [1, -1].map((way) => {
      let passed = 0;
      return along(points.toSorted((a, b) => way * (along(a) - along(b))).find((row) => (passed += weight(row)) > leftOut));
    });
  return viewOf(ends((row) => row.lon), ends((row) => mercator(row.lat)));
}

function bounds() {
  const { clientWidth, clientHeight } = byId("map");
  const [across, up] = [clientWidth, clientHeight].map((pixels) => pixels / view.scale / 2);
  return { west: view.x - across, east: view.x + across, south: view.y - up, north: view.y + up };
}

function isInView(lat, lon, { west, east, south, north } = bounds()) {
  return lon > west && lon < east && mercator(lat) > south && mercator(lat) < north;
}

function tiles({ west, east, south, north }) {
  const zoom = Math.max(2, Math.min(18, Math.round(Math.log2((view.scale * 360) / TILE_PIXELS))));
  const count = 2 ** zoom, size = 360 / count, images = [];
  const at = (units) => Math.max(0, Math.min(count - 1, Math.floor(units / size)));
  for (let column = at(west + 180); column <= at(east + 180); column++) {
    for (let row = at(180 - north); row <= at(180 - south); row++) {
      const where = { xref: "x", yref: "y", x: column * size - 180, y: 180 - row * size, sizex: size, sizey: size };
      images.push({ ...where, source: `${DATA.tiles}${zoom}/${column}/${row}.png`, sizing: "stretch", layer: "below" });
    }
  }
  return images;
}

// Each label takes the first free side of its point, or is left out. The leading ones may cover markers. `taken` gains their boxes.
function labels(wanted, most, taken, textfont) {
  const x = [], y = [], text = [];
  for (const [name, lat, lon, lift = 0] of wanted) {
    const [across, up, half] = [lon * view.scale, mercator(lat) * view.scale, 6 * Math.min(name.length, 15) + 3];
    const sides = [[0, lift], [0, -lift], [half + lift - 8, 0], [8 - half - lift, 0]].slice(0, lift ? 4 : 1);
    const boxes = sides.map(([right, above]) => ({ x: across + right, y: up + above, half }));
    const isClear = (box, other) => Math.abs(other.x - box.x) > other.half + half || Math.abs(other.y - box.y) > 16;
    const clearOf = (others) => boxes.find((box) => others.every((other) => isClear(box, other)));
    const isLeading = lift && text.length < LEADING_NAMES;
    const box = clearOf(taken) ?? (isLeading && clearOf(taken.filter((other) => other.half)));
    if (!box) continue;
    taken.push(box);
    x.push(box.x / view.scale);
    y.push(box.y / view.scale);
    if (text.push(plain(name, 14)) === most) break;
  }
  return { x, y, text, mode: "text", textfont, hoverinfo: "skip" };
}

// The smaller are drawn over the larger.
function markers(rows, size) {
  const either = (known, estimate) => rows.map((row) => ("radius_km" in row ? estimate : known));
  const tip = (row) => [`<b>${plain(row.name)}</b>`, plain(areaOf(row)), word("counted", ...mentionsAndTexts(row))];
  return {
    x: rows.map((row) => row.lon),
    y: rows.map((row) => mercator(row.lat)),
    hovertext: rows.map((row) => [...tip(row), row.radius_km ? word("within", row.radius_km) : ""].filter(Boolean).join("<br>")),
    hoverinfo: "text",
    mode: "markers",
    marker: {
      size: rows.map((row) => size(row) * ("radius_km" in row ? 0.85 : 1)),
      symbol: either("circle", "diamond"),
      color: either(`${COLOURS.known}99`, "#e8953c66"),
      line: { color: either("#fff", COLOURS.estimate), width: 0.7 },
      opacity: 1,
    },
  };
}

// A ring round the chosen place and, for an estimate, the circle in which it probably lies.
function highlights(size) {
  const row = state.chosen;
  if (!mapped.includes(row)) return [];
  const circle = (radius, style) => {
    const [x, y] = [row.lon, mercator(row.lat)];
    return { type: "circle", x0: x - radius, x1: x + radius, y0: y - radius, y1: y + radius, ...style };
  };
  const radius = (row.radius_km ?? 0) / (111.32 * Math.cos((row.lat * Math.PI) / 180));
  return [
    circle((size(row) / 2 + 4) / view.scale, { line: { color: COLOURS.chosen, width: 2 } }),
    ...(radius ? [circle(radius, { line: { color: COLOURS.estimate, width: 1, dash: "dot" } })] : []),
  ];
}

function drawMap(next = view) {
  view = { ...next, scale: Math.max(1.5, Math.min(100_000, next.scale)) };
  const box = bounds(), withTiles = byId("tiles").checked;
  const inView = mapped.filter((row) => isInView(row.lat, row.lon, box)), shown = inView.slice(0, MOST_POINTS);
  if (inView.includes(state.chosen) && !shown.includes(state.chosen)) shown.push(state.chosen);
  const most = Math.max(8, mapped.length ? mentionsAndTexts(mapped[0])[0] : 0);
  const size = (row) => Math.max(5, 42 * Math.sqrt(mentionsAndTexts(row)[0] / most));
  const named = [...new Set([...shown.filter((row) => row === state.chosen), ...shown.slice(0, 3 * MOST_NAMES)])];
  // A name must not lie on another place's large marker, as if it were that one's.
  const taken = shown.filter((row) => size(row) > 18).map((row) => ({ x: row.lon * view.scale, y: mercator(row.lat) * view.scale, half: 0 }));
  const names = labels(named.map((row) => [row.name, row.lat, row.lon, size(row) / 2 + 9]), MOST_NAMES, taken, FONT);
  const isClose = box.east - box.west < TOWNS_WITHIN && !withTiles, said = new Set(names.text);
  const towns = isClose ? DATA.towns.filter(([name, lat, lon]) => isInView(lat, lon, box) && !said.has(name)) : [];
  const traces = [
    ...LAND.map((trace) => ({ ...trace, visible: !withTiles })),
    labels(towns, MOST_TOWNS, taken, { size: 10, color: "#8793a1" }),
    markers(shown, size),
    names,
  ];
  drawn = shown;
  const note = inView.length > MOST_POINTS ? word("crowded", MOST_POINTS, inView.length) : word("inView", inView.length, mapped.length);
  byId("map-note").textContent = note;
  byId("tile-credit").hidden = !withTiles;
  const { clientWidth: width, clientHeight: height } = byId("map");
  const layout = {
    width,
    height,
    xaxis: { range: [box.west, box.east], visible: false },
    yaxis: { range: [box.south, box.north], visible: false },
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    dragmode: "pan",
    hovermode: "closest",
    hoverlabel: { bgcolor: "#fff", bordercolor: "#b3bcc6", font: FONT, align: "left" },
    showlegend: false,
    font: FONT,
    images: withTiles ? tiles(box) : [],
    shapes: highlights(size),
  };
  return Plotly.react("map", traces, layout, { ...PLOT, responsive: false, scrollZoom: true });
}

function showOnMap(rows, { fit }) {
  mapped = rows.filter(hasPoint).sort((a, b) => mentionsAndTexts(b)[0] - mentionsAndTexts(a)[0]);
  return drawMap(view && !(fit && mapped.length) ? view : viewOfRows(mapped));
}

function bringIntoView(row) {
  drawMap(hasPoint(row) && !isInView(row.lat, row.lon) ? { ...view, x: row.lon, y: mercator(row.lat) } : view);
}

function setUpMap() {
  const map = byId("map");
  map.on("plotly_click", ({ points: [point] }) => choose(drawn[point.pointNumber]));
  map.on("plotly_relayout", () => {
    const [[west, east], [south, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    drawMap({ x: (west + east) / 2, y: (south + north) / 2, scale: map.layout.width / (east - west) });
  });
  byId("zoom-in").onclick = () => drawMap({ ...view, scale: view.scale * 2 });
  byId("zoom-out").onclick = () => drawMap({ ...view, scale: view.scale / 2 });
  byId("show-data").onclick = () => drawMap(viewOfRows(mapped));
  byId("show-japan").onclick = () => drawMap(viewOfRows([]));
  byId("tiles").onchange = () => drawMap();
  new ResizeObserver(() => drawMap()).observe(map);
}
