import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { getFile, putFile, repository, shell } from "./desk.js";
import { newPage, visit } from "./page.js";

const KEYS = { up: "ArrowUp", down: "s", left: "ArrowLeft", right: "ArrowRight", select: "Enter" };

/** Opens Play with the clock stopped. @param {import("playwright-core").Page} page @param {string} display */
async function switchOn(page, display) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await visit(page, `#play?display=${display}&seed=7`);
}

/**
 * Follows a script as the simulator does.
 * @param {import("playwright-core").Page} page @param {string} script @param {boolean} [isTouched]
 */
async function play(page, script, isTouched) {
  for (const step of script.split(",")) {
    const [word, first, second] = step.split(":");
    if (word === "hold") await page.keyboard.down(KEYS[first]);
    else if (word !== "wait" && isTouched) await page.getByRole("button", { name: word }).tap();
    else if (word !== "wait") await page.keyboard.press(KEYS[word]);
    await page.clock.runFor(Number(second ?? first ?? 100));
    if (word === "hold") await page.keyboard.up(KEYS[first]);
  }
}

/** @param {import("playwright-core").Page} page @param {string} flags */
async function checkFrame(page, flags) {
  assert.equal(shell(`hedgerow sim --seed 7 ${flags} --screenshot frame.png`).status, 0);
  const areSame = await page.evaluate(
    async (png) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const { width, height } = picture;
      const expected = new OffscreenCanvas(width, height).getContext("2d");
      expected.drawImage(picture, 0, 0);
      const screen = document.querySelector("canvas");
      const [one, other] = [expected, screen.getContext("2d")].map(
        (pen) => pen.getImageData(0, 0, width, height).data,
      );
      return screen.width === width && one.every((byte, nth) => byte === other[nth]);
    },
    [...getFile("frame.png")],
  );
  assert.ok(areSame, flags);
}

test("frames equal the simulator's on every kind of display", async (t) => {
  for (const display of ["tft", "oled", "grey", "240x240-round"]) {
    const [page, parts] = [await newPage(t), /** @type {string[]} */ ([])];
    await switchOn(page, display);
    for (const part of [
      "select,wait:1500",
      "select,down,select,select,wait:2000,hold:right:400,hold:down:500",
      "select,down",
    ]) {
      await play(page, part);
      parts.push(part);
      await checkFrame(page, `--display ${display} --script ${parts}`);
    }
  }
});

/** The script that wins the first level on the OLED. */
function firstWin() {
  const maze = "hedgerow generate --columns 9 --rows 4 --level 1 --seed 7 --format json";
  const { path } = JSON.parse(shell(`${maze} | hedgerow solve --json`).stdout);
  const moves = path
    .slice(1)
    .map(
      ([x, y], nth) =>
        ["up", "left", "", "right", "down"][2 + x - path[nth][0] + 2 * (y - path[nth][1])],
    );
  return `down,select,select,wait:2000,${moves},wait:400`;
}

/** The levels won in the stored game. @param {import("playwright-core").Page} page */
const levelsWon = (page) =>
  page.evaluate("atob(localStorage['hedgerow-progress'] ?? '').charCodeAt(12) || 0");

/** @param {import("playwright-core").Page} page */
async function forget(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#forget");
}

const ALL_WON = readFileSync(`${repository}/tests/stored/game-v1.sav`);
const STORE_ALL_WON = `localStorage['hedgerow-progress'] = '${ALL_WON.toString("base64")}'`;

test("a win is added to what another tab has stored", async (t) => {
  const page = await newPage(t);
  await switchOn(page, "oled");
  await page.evaluate(STORE_ALL_WON);
  await play(page, firstWin());
  assert.equal(await page.innerText("#play-error"), "");
  assert.equal(await levelsWon(page), 36);
  // The win was the faster one.
  const stored = await page.evaluate("localStorage['hedgerow-progress']");
  assert.notEqual(stored, ALL_WON.toString("base64"));
});

test("no other tab brings forgotten progress back", async (t) => {
  for (const isTold of [true, false]) {
    const page = await newPage(t);
    if (!isTold) {
      await page.addInitScript("addEventListener('storage', (e) => e.stopImmediatePropagation())");
    }
    await switchOn(page, "oled");
    await page.evaluate(STORE_ALL_WON);
    await visit(page, "#play?display=oled&seed=7");
    const other = await page.context().newPage();
    await visit(other, "#play");
    await forget(other);
    await other.close();
    // The tab that has not heard goes back from its 37th level, to win the first again.
    const back = isTold ? "" : "left,".repeat(36);
    if (isTold) await page.waitForSelector("text=forgotten in another tab");
    await play(page, firstWin().replace("down,select,", `down,select,${back}`));
    assert.match(await page.innerText("#play-error"), /forgotten in another tab/);
    assert.equal(await levelsWon(page), isTold ? 1 : 0);
  }
});

test("a level won by touch is kept, as the simulator keeps it", async (t) => {
  const page = await newPage(t, { hasTouch: true, viewport: { width: 390, height: 800 } });
  const script = firstWin();
  await switchOn(page, "oled");
  await play(page, script, true);
  putFile("game.sav", "");
  await checkFrame(page, `--display oled --save game.sav --script ${script}`);
  assert.equal(
    await page.evaluate("localStorage['hedgerow-progress']"),
    getFile("game.sav").toString("base64"),
  );

  await visit(page, "#play?display=tft&seed=7");
  await play(page, "down,select,left");
  await checkFrame(page, "--save game.sav --script down,select,left");
});

test("taps and swipes on the display drive the app", async (t) => {
  const page = await newPage(t, { hasTouch: true, viewport: { width: 390, height: 800 } });
  await switchOn(page, "tft");
  await page.clock.runFor(20);
  const { x, y, width } = await page.locator("#screen").boundingBox();
  const at = (/** @type {number[]} */ ...pixel) =>
    pixel.map((place, axis) => [x, y][axis] + ((place + 0.5) * width) / 240);
  const tap = async (/** @type {number[]} */ ...pixel) => {
    await page.touchscreen.tap(...at(...pixel));
    await page.clock.runFor(2000);
  };
  // Play's line in the menu, and then its card.
  await tap(40, 107);
  await tap(120, 160);
  await page.mouse.move(...at(100, 100));
  await page.mouse.down();
  for (const corner of [at(150, 104), at(146, 160)]) {
    await page.mouse.move(...corner, { steps: 4 });
    await page.clock.runFor(500);
  }
  await page.mouse.up();
  await page.clock.runFor(500);
  await checkFrame(
    page,
    "--script down,select,wait:1900,select,wait:1900,hold:right:500,hold:down:500,wait:500",
  );
});

test("damaged progress is reported, and kept until it is forgotten", async (t) => {
  const page = await newPage(t);
  await visit(page, "#play");
  await page.evaluate("localStorage['hedgerow-progress'] = btoa('HRSG and no more')");
  await visit(page, "#play");
  assert.match(await page.innerText("#play-error"), /damaged/);
  assert.equal(await page.evaluate("atob(localStorage['hedgerow-progress'])"), "HRSG and no more");
  await forget(page);
  await page.waitForSelector("canvas");
});

test("the game keeps the arrow keys after a list or a button is used", async (t) => {
  const page = await newPage(t);
  await switchOn(page, "tft");
  for (const [control, script] of [
    ["#display", "down"],
    ["#forget", "down,down"],
    ["#make-tab", "down,down,down"],
  ]) {
    await page.focus(control);
    await play(page, "down");
    await checkFrame(page, `--script ${script}`);
  }
  assert.equal(await page.inputValue("#display"), "tft");
});

test("a thumb slides from one direction to the next", async (t) => {
  const page = await newPage(t, { viewport: { width: 390, height: 800 } });
  const opening = "down,select,select,wait:2000";
  await switchOn(page, "tft");
  await play(page, opening);
  for (const name of ["Right", "Down"]) {
    const { x, y } = await page.getByRole("button", { name }).boundingBox();
    await page.mouse.move(x + 25, y + 25, { steps: 5 });
    if (name === "Right") await page.mouse.down();
    await page.clock.runFor(500);
  }
  await page.mouse.up();
  await page.clock.runFor(500);
  await checkFrame(page, `--script ${opening},hold:right:500,hold:down:500,wait:500`);
});

test("a bad seed or display in a link still gives a game", async (t) => {
  const page = await newPage(t);
  await visit(page, "#play?display=9999x9999&seed=-4x");
  assert.match(await page.innerText("#play-error"), /display and seed could not be used/);
  await page.waitForSelector("#screen[width='240']");
  assert.match(page.url(), /display=tft&seed=\d+$/);
});
