// The list of games: by family, or by what matches a search.

import { $, element } from "./dom.js";
import { label } from "./labels.js";

/** Without case, accents or punctuation, so that "bakers" finds Baker's Dozen. */
const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** The games that have every word, with the closest titles first. */
function matching(games, query) {
  const has = (...texts) => query.split(" ").every((word) => plain(texts.join(" ")).includes(word));
  const closeness = ({ title, other_names: others }) => {
    const names = [title, ...others].map(plain);
    return 4 * names.includes(query) + 2 * names[0].startsWith(query) + has(...names);
  };
  return games
    .filter((game) => has(game.title, ...game.other_names, game.family, game.key))
    .sort((a, b) => closeness(b) - closeness(a));
}

function entry(game, pick) {
  const others = element("small", {}, game.other_names.join(", "));
  const choose = element(
    "button",
    { value: game.key, onclick: () => pick(game) },
    game.title,
    others,
  );
  const rules = element("p", { className: "prose", hidden: true }, game.rules);
  const toggle = element("button", { ariaExpanded: false }, label("rules"));
  toggle.ariaLabel = `${label("rules")}: ${game.title}`;
  toggle.onclick = () => {
    rules.hidden = !rules.hidden;
    toggle.ariaExpanded = !rules.hidden;
  };
  return element("div", { className: "entry" }, choose, toggle, rules);
}

function families(games, pick) {
  const names = [...new Set(games.map((game) => game.family))];
  return names.map((family) => {
    const members = games.filter((game) => game.family === family);
    const some = element(
      "small",
      {},
      members
        .slice(0, 8)
        .map((game) => game.title)
        .join(", "),
    );
    const summary = element("summary", {}, `${family} (${members.length})`, some);
    return element("details", {}, summary, ...members.map((game) => entry(game, pick)));
  });
}

export function showPicker(games, onPick) {
  const search = $("#search");
  const pick = ({ key }) => {
    $("#picker").close();
    onPick(key);
  };
  search.oninput = () => {
    const query = plain(search.value);
    const rows = query
      ? matching(games, query).map((game) => entry(game, pick))
      : families(games, pick);
    $("#game-list").replaceChildren(...rows);
    $("#game-list").scrollTop = 0;
    $("#no-match").textContent = rows.length ? "" : label("no-match");
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the button that gets the focus back
    $("#game-list > .entry > button")?.click();
  };
  search.value = "";
  search.oninput();
  $("#picker").showModal();
}
