// The address is the only state: every control writes it, and `show` reads it.
// Every sentence and figure comes ready from Python, and is set as text, never as markup.
const byId = (id) => document.getElementById(id);
const content = JSON.parse(byId("content").textContent);
const root = document.documentElement;
const firstLanguage = root.lang;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const OTHER_LANGUAGE = { en: ["nb", "Norsk"], nb: ["en", "English"] };
const OTHER_THEME = { light: "dark", dark: "light" };
const SIDES = ["old", "new"];
const LABEL_ROOM = 56; // pixels, to the right of a full bar
let drawing = vegaEmbed(element("div", {}), barsSpec(), { actions: false, renderer: "svg", mode: "vega-lite" });
let drawBars = () => {};

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const oneOf = (name, values, usual) => (values.includes(given.get(name)) ? given.get(name) : usual);
  return {
    choice: content.axes.map((axis, at) => oneOf(axis.option, axis.values, content.own[at])),
    lang: oneOf("lang", Object.keys(content.words), firstLanguage),
    theme: oneOf("theme", ["light", "dark"], prefersDark.matches ? "dark" : "light"),
  };
}

// The address is replaced, since a frame's history is also that of the blog around it.
function writeAddress(changes) {
  const address = new URL(location.href);
  const given = new URLSearchParams(address.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) given.set(name, value);
  address.hash = given.toString();
  history.replaceState(null, "", address);
  show();
}

// `navigator.clipboard` is refused in a frame from another site, and this is not.
function copyLink() {
  byId("shared").hidden = false;
  byId("link").value = location.href;
  byId("link").select();
  byId("copied").textContent = content.words[root.lang][document.execCommand("copy") ? "copied" : "link"];
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function buildChoices() {
  content.axes.forEach(({ option, values }, at) => {
    const labels = values.map((value) => {
      const onchange = () => writeAddress({ [option]: value });
      const input = element("input", { type: "radio", name: option, value, onchange });
      return element("label", { className: value === content.own[at] ? "own" : "" }, input, element("span", {}));
    });
    byId("choices").append(element("fieldset", {}, element("legend", {}), ...labels));
  });
}

function showChoices(choice, words) {
  [...byId("choices").children].forEach((fieldset, at) => {
    fieldset.querySelector("legend").textContent = words.options[at].name;
    fieldset.querySelectorAll("input").forEach((input, place) => {
      input.checked = input.value === choice[at];
      input.nextSibling.textContent = words.options[at].values[place];
    });
  });
}

function openingOf(told, words) {
  const sides = SIDES.filter((side) => told[side]).map((side) =>
    element("p", {}, element("span", { className: side }, `${words[side]}:`), ` ${told[side]}.`),
  );
  return [element("p", { className: "verdict" }, told.verdict), ...sides];
}

function showLanguage(lang) {
  const words = content.words[lang];
  root.lang = lang;
  document.title = words.title;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = words[each.dataset.word];
  [byId("language").lang, byId("language").textContent] = OTHER_LANGUAGE[lang];
  for (const spacer of document.querySelectorAll(".spacer")) spacer.remove();
  const spacers = content.cells.map((cell) => element("div", { className: "spacer" }, ...openingOf(cell.words[lang], words)));
  byId("openings").append(...spacers);
  const items = (rules) => rules.map((rule) => element("li", {}, rule));
  const groups = words.groups.flatMap(([title, rules]) => [element("h3", {}, title), element("ul", {}, ...items(rules))]);
  byId("basics").replaceChildren(...items(words.basics));
  byId("groups").replaceChildren(...groups);
}

function showAnswers({ answers, notes }) {
  const styled = (pieces) => pieces.map(([className, text]) => element("span", { className }, text));
  const lines = answers.map((line) =>
    element("div", {}, element("dt", {}, line.question), ...line.answers.map((each) => element("dd", {}, ...styled(each)))),
  );
  byId("answers").replaceChildren(...lines);
  byId("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
}

// The bars of one contract. Their colours are the page's variables, so they follow it into print.
function barsSpec() {
  const x = (field) => ({ field, type: "quantitative", scale: { domain: [0, 1] }, axis: null });
  const color = { field: "side", scale: { domain: SIDES, range: SIDES.map((side) => `var(--${side})`) }, legend: null };
  return {
    data: { name: "rates" },
    height: 28,
    autosize: "none",
    padding: { right: LABEL_ROOM },
    background: null,
    encoding: { y: { field: "side", sort: SIDES, scale: { paddingInner: 0.2, paddingOuter: 0.1 }, axis: null } },
    layer: [
      { mark: { type: "bar", height: 11 }, encoding: { x: x("value"), color } },
      { mark: { type: "rule", color: "var(--ink)" }, encoding: { x: x("low"), x2: { field: "high" } } },
      { mark: { type: "text", align: "left", dx: 4, fontSize: 12, fontWeight: 600 }, encoding: { x: x("high"), text: { field: "label" }, color } },
    ],
    config: { view: { stroke: null }, font: "system-ui, sans-serif", aria: false },
  };
}

function showContracts(contracts, lang) {
  const rows = contracts.map(({ picture, rates, words }) => {
    const [name, ...labels] = words[lang];
    const cards = element("span", { innerHTML: content.pictures[picture] });
    const ariaLabel = labels.map((label, at) => `${content.words[lang][SIDES[at]]}: ${label}`).join(", ");
    const place = element("div", { className: "bars", role: "img", ariaLabel });
    const values = rates.map(([value, low, high], at) => ({ side: SIDES[at], value, low, high, label: labels[at] }));
    return { place, values, item: element("li", {}, element("div", { className: "contract" }, element("span", {}, name), cards), place) };
  });
  byId("contracts").replaceChildren(...rows.map((row) => row.item));
  // The rows share one view, so they are drawn one at a time.
  drawBars = () => {
    drawing = drawing.then(async ({ view }) => {
      for (const { place, values } of rows.filter((row) => row.place.isConnected)) {
        await view.data("rates", values).width(place.clientWidth - LABEL_ROOM).runAsync();
        place.innerHTML = await view.toSVG();
      }
      return { view };
    });
  };
  drawBars();
}

function show() {
  const { choice, lang, theme } = readAddress();
  const cell = content.cells.find((each) => each.choice.every((value, at) => value === choice[at]));
  const [words, told] = [content.words[lang], cell.words[lang]];
  root.dataset.theme = theme;
  byId("theme").textContent = words[OTHER_THEME[theme]];
  if (lang !== root.lang) showLanguage(lang);
  showChoices(choice, words);
  byId("opening").replaceChildren(...openingOf(told, words));
  byId("shared").hidden = true;
  for (const each of document.querySelectorAll(".result")) each.hidden = !told.answers;
  if (!told.answers) return;
  showAnswers(told);
  byId("chart").hidden = !cell.contracts.length;
  byId("new-key").hidden = !told.new;
  byId("left-out").textContent = told.left_out;
  byId("command").replaceChildren(...told.command.split(/( )/).map((word) => element("span", {}, word)));
  showContracts(cell.contracts, lang);
}

// The embed code in docs/how-to/explore.md listens for this.
function tellHeight() {
  parent.postMessage({ tresssimHeight: Math.ceil(root.getBoundingClientRect().height) }, "*");
}

buildChoices();
showLanguage(firstLanguage);
byId("copy").hidden = location.protocol === "about:"; // in a notebook the page has no address
byId("copy").onclick = copyLink;
byId("reset").onclick = () => writeAddress(Object.fromEntries(content.axes.map((axis, at) => [axis.option, content.own[at]])));
byId("language").onclick = () => writeAddress({ lang: OTHER_LANGUAGE[root.lang][0] });
byId("theme").onclick = () => writeAddress({ theme: OTHER_THEME[root.dataset.theme] });
addEventListener("hashchange", show);
addEventListener("resize", () => drawBars());
prefersDark.addEventListener("change", show);
new ResizeObserver(tellHeight).observe(root);
show();
