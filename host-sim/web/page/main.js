// Starts the four views, and shows the one that the address names.

import { aimTab, readAddress } from "./address.js";
import { unpack } from "./bytes.js";
import { byId } from "./dom.js";
import { startEngine } from "./engine.js";
import { FlashView } from "./flash.js";
import { MakeView } from "./make.js";
import { PlayView } from "./play.js";
import { SolveView } from "./solve.js";

const wasm = await WebAssembly.compile(await unpack("wasm"));
const engine = await startEngine(wasm);
const choices = engine({ job: "choices" });
const [make, solve] = [new MakeView(wasm, choices), new SolveView(wasm, engine)];
// An engine runs one board, and Flash must not end the game in Play.
const [play, flash] = [new PlayView(engine), new FlashView(await startEngine(wasm), choices)];
const views = new Map(Object.entries({ make, solve, play, flash }));

function followAddress() {
  const { view, settings } = readAddress();
  const chosen = views.has(view) ? view : "make";
  for (const name of views.keys()) {
    byId(`${name}-view`, HTMLElement).hidden = name !== chosen;
    byId(`${name}-tab`, HTMLElement).ariaCurrent = name === chosen ? "page" : null;
  }
  views.get(chosen)?.open(settings);
}

// A file may be dropped on any view, or the browser would leave the page to show it.
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (!byId("make-view", HTMLElement).hidden && make.outline.wantsMask()) {
    make.outline.take(file);
  } else {
    location.hash = "solve";
    solve.take(file);
  }
};

for (const name of views.keys()) aimTab(name);
for (const form of document.forms) form.onsubmit = (event) => event.preventDefault();
window.onhashchange = followAddress;
byId("loading", HTMLElement).remove();
followAddress();
