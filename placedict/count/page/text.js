// The data, the state of the page, and its words. Users' text reaches the page only through `element` and `plain`.
"use strict";

const byId = (id) => document.getElementById(id);
const [DATA, OUTLINE, WORDS] = ["data", "outline", "words"].map((id) => JSON.parse(byId(id).textContent));
const COLOURS = { known: "#2a6fb0", estimate: "#c76a0a", chosen: "#d1264b", ink: "#1d2733" };
const FONT = { family: getComputedStyle(document.body).fontFamily, size: 12, color: COLOURS.ink };
const PLOT = { displayModeBar: false, responsive: true, showTips: false, doubleClick: false };

const state = {
  language: DATA.language ?? (navigator.language.startsWith("ja") ? "ja" : "en"),
  table: DATA.tables.places.length || !DATA.tables.unlinked.length ? "places" : "unlinked",
  group: null,
  sort: { by: "mentions", down: true },
  chosen: null,
};

const inLanguage = (key) => WORDS[key][state.language === "ja" ? 1 : 0];
const number = (value) => value.toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(share < 0.01 ? 2 : 1)}%`;
const groupName = (at) => DATA.groups[at][0] || word("blank");
const span = (names) => (names.length > 1 ? `${names[0]} – ${names.at(-1)}` : names[0]);
const mentionsAndTexts = (row) => (state.group === null ? [row.mentions, row.texts] : row.by_group[state.group]);
const areaOf = (row) => [row.prefecture, row.municipality].filter((part) => part && part !== row.name).join("");

function word(key, ...values) {
  return inLanguage(key).replace(/\{(\d)\}/g, (_, at) => (typeof values[at] === "number" ? number(values[at]) : values[at]));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Plotly reads tags in its labels, and mathematics between dollars.
function plain(text, longest = 40) {
  const characters = [...text];
  const short = characters.length > longest ? `${characters.slice(0, longest).join("")}…` : text;
  return short.replace(/[&<>$]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

// Width, case and the two kana do not matter to a search.
function folded(text) {
  const toKatakana = (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60);
  return text.normalize("NFKC").toLowerCase().replace(/[ぁ-ゖ]/g, toKatakana).replace(/ヶ/g, "ケ");
}
