// Each view's main job, in Debian's Firefox. Playwright drives only its own build of that.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { checkCommand, desk, pageUrl, pathOf, putFile, repository, shell } from "./desk.js";

const downloads = join(desk, "downloads");
mkdirSync(downloads);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: pathOf("firefox-esr"),
  defaultViewport: { width: 1200, height: 1400 },
  extraPrefsFirefox: {
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    "pdfjs.disabled": true,
  },
});
after(() => browser.close());

/** @param {import("node:test").TestContext} test @param {string} hash */
async function open(test, hash) {
  const [page, faults] = [await browser.newPage(), /** @type {unknown[]} */ ([])];
  page.on("pageerror", (error) => faults.push(error));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pageUrl + hash);
  await page.waitForSelector("nav [aria-current]");
  return page;
}

/** @param {() => unknown} isSo */
async function until(isSo) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 1200, `never so: ${isSo}`);
    await sleep(50);
  }
}

/** @param {import("puppeteer-core").Page} page @param {string} view */
const commandOf = (page, view) => page.$eval(`#${view}-command`, (code) => code.textContent);

/** @param {import("puppeteer-core").Page} page @param {string} view @param {string} button @param {string} name */
async function checkDownload(page, view, button, name) {
  const file = join(downloads, name);
  await page.click(button);
  await until(() => existsSync(file) && statSync(file).size > 0 && !existsSync(`${file}.part`));
  checkCommand(await commandOf(page, view), name, readFileSync(file));
}

test("Make saves a picture and a book", async (t) => {
  const page = await open(t, "#make?seed=3&level=4&count=2");
  await page.select("#outline", "a name");
  await until(async () => /--text Maya/.test(await commandOf(page, "make")));
  await checkDownload(page, "make", "#save-png", "maze.png");
  await page.click("#book-card summary");
  await checkDownload(page, "book", "#save-pdf", "book.pdf");
});

test("Solve finds the path from a start that is clicked", async (t) => {
  const page = await open(t, "#solve");
  const file = putFile("fox.json", shell("hedgerow generate --seed 1 --format json").stdout);
  await (await page.$("#solve-file")).uploadFile(file);
  await page.waitForSelector("#solve-picture[style*=width]");
  await page.click("#solve-picture");
  await until(async () => /--start '[56],[34]'/.test(await commandOf(page, "solve")));
  await checkDownload(page, "solve", "#solve-save", "solved.svg");
});

test("Play draws, and takes the arrow keys from the list", async (t) => {
  const page = await open(t, "#play?display=tft&seed=7");
  // This pixel is in Play's line of the menu.
  const pixel = () =>
    page.$eval("#screen", (screen) =>
      String(screen.getContext("2d").getImageData(14, 107, 1, 1).data),
    );
  await until(async () => (await pixel()).endsWith("255"));
  const before = await pixel();
  await page.focus("#display");
  await page.keyboard.press("ArrowDown");
  await until(async () => (await pixel()) !== before);
  assert.equal(await page.$eval("#display", (list) => list.value), "tft");
});

test("Flash saves a board's file", async (t) => {
  const page = await open(t, "#flash?board=pimoroni-tufty-2040");
  await page.waitForSelector("#flash-wires td");
  putFile("pico.uf2", readFileSync(`${repository}/target/uf2/pico.uf2`));
  await checkDownload(page, "flash", "#flash-save", "hedgerow-pimoroni-tufty-2040-pico.uf2");
});
