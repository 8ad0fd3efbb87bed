// Loads the engine, and connects the parts.

import { cancelSearch, playDailyDeal } from "./daily.js";
import { showLink, showRules } from "./dialogs.js";
import { $, element } from "./dom.js";
import { Engine } from "./engine.js";
import { listenToKeys } from "./keyboard.js";
import { bestLanguage, label, useLanguage } from "./labels.js";
import { linkTo, takeLink } from "./links.js";
import { Lookout } from "./lookout.js";
import { showPicker } from "./picker.js";
import { Play } from "./play.js";
import { listenToPointer } from "./pointer.js";
import * as store from "./store.js";
import { Table } from "./table.js";

const FIRST_GAME = "klondike";

function showLoaded(share) {
  // Once all has arrived, Python starts, and nothing tells how far that has come.
  if (share < 1) $("#loading progress").value = share;
  else $("#loading progress").removeAttribute("value");
}

function offerLanguages(languages, chosen, play) {
  const select = $("#language");
  for (const [value, { name }] of Object.entries(languages)) {
    select.append(element("option", { value, lang: value, selected: value === chosen }, name));
  }
  select.onchange = () => {
    store.write("language", select.value);
    useLanguage(languages, select.value);
    play.speak(select.value);
  };
}

async function start() {
  const contents = await (await fetch("contents.json")).json();
  const language = bestLanguage(contents.languages, [
    store.read("language"),
    ...navigator.languages,
  ]);
  useLanguage(contents.languages, language);

  const engine = new Engine({ onLoad: showLoaded });
  await engine.start(contents);
  const table = new Table($("#table"));
  const play = new Play(engine, new Lookout(contents), table);
  const open = (link) => {
    cancelSearch();
    return play.open(link);
  };
  const actions = {
    draw: () => play.draw(),
    undo: () => play.act("undo"),
    redo: () => play.act("redo"),
    hint: () => play.act("hint"),
    auto: () => play.auto(),
    restart: () => play.restart(),
    "new-deal": () => play.newDeal(),
    "daily-deal": () => playDailyDeal(contents, play),
    "tell-table": () => play.tellTable(),
    games: async () => showPicker((await engine.ask("games")).games, (game) => open({ game })),
    rules: () => showRules(play.state.about),
    share: () => showLink(linkTo(play.state.code)),
    menu: () => $("#menu").showModal(),
  };

  await play.speak(language);
  await play.renewKeys();
  $("#game").hidden = false;
  $("#loading").hidden = true;
  const wishes = [takeLink(), { game: store.read("current") }, { game: FIRST_GAME }];
  await play.open(...wishes.filter((link) => link && link.game !== null));

  offerLanguages(contents.languages, language, play);
  listenToPointer(table, play);
  listenToKeys(table, play, actions);
  for (const button of document.querySelectorAll("[data-action]")) {
    button.onclick = () => {
      button.closest("dialog")?.close();
      actions[button.dataset.action]();
    };
  }
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) open(link);
  });
}

start().catch((error) => {
  $("#loading progress").hidden = true;
  $("#loading-text").textContent = `${label("cannot-load") ?? ""}\n${error.message}`;
});
