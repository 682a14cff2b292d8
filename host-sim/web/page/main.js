// Starts the four views, and shows the one that the address names.

import { readAddress } from "./address.js";
import { unpack } from "./bytes.js";
import { byId } from "./dom.js";
import { startEngine } from "./engine.js";
import { FlashView } from "./flash.js";
import { MakeView } from "./make.js";
import { PlayView } from "./play.js";
import { SolveView } from "./solve.js";

const wasm = await unpack("wasm");
const engine = await startEngine(wasm);
const choices = engine({ job: "choices" });
const views = new Map(
  Object.entries({
    make: new MakeView(wasm, choices),
    solve: new SolveView(wasm),
    play: new PlayView(engine),
    // An engine runs one board, and this must not end the game in Play.
    flash: new FlashView(await startEngine(wasm), choices),
  }),
);

function followAddress() {
  const { view, settings } = readAddress();
  const chosen = views.has(view) ? view : "make";
  for (const name of views.keys()) {
    byId(`${name}-view`, HTMLElement).hidden = name !== chosen;
    byId(`${name}-tab`, HTMLElement).ariaCurrent = name === chosen ? "page" : null;
  }
  views.get(chosen)?.open(settings);
}

for (const form of document.forms) form.onsubmit = (event) => event.preventDefault();
window.onhashchange = followAddress;
byId("loading", HTMLElement).remove();
followAddress();
