import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkDownload, newPage, pageFile, putFile, repository, settled, visit } from "./page.js";

test("the page is one file of at most 3 MB", () => {
  console.log(`index.html: ${statSync(pageFile).size} bytes`);
  assert.ok(statSync(pageFile).size <= 3_000_000);
});

test("downloads equal the command's, on every grid", async (t) => {
  const page = await newPage(t);
  for (const settings of [
    "grid=square&columns=20&rows=14&algorithm=wilson&seed=7&name=Caf%C3%A9+%26+co",
    "grid=hex&level=6&seed=18446744073709551615&solution=on&levels=2-5&answers=on",
    "grid=triangle&columns=21&rows=9&seed=3&openings=on&page=letter&per-page=4",
    "grid=polar&rows=8&algorithm=kruskal&seed=5&solution=on&answers=on",
  ]) {
    await visit(page, `#make?${settings}&count=4`);
    await settled(page, "make");
    for (const button of ["#save-svg", "#save-png", "#save-pdf"]) {
      const command = await checkDownload(page, "make", button);
      if (button === "#save-pdf") assert.doesNotMatch(command ?? "", /--solution/);
      assert.ok(command?.includes(`--seed ${new URLSearchParams(settings).get("seed")}`));
    }
  }
});

test("the form works by keyboard alone, and its link gives the same maze, mask and all", async (t) => {
  const page = await newPage(t);
  putFile("heart.txt", readFileSync(join(repository, "host-sim/examples/configs/heart.txt")));
  await visit(page, "");
  const tabTo = async (/** @type {string} */ selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  for (const [selector, keys] of [
    ["#grid", "h"],
    ["#seed", "42"],
    ["[name=solution]", " "],
    ["#mask-heart", " "],
  ]) {
    await tabTo(selector);
    await page.keyboard.type(keys);
  }
  await tabTo("#save-svg");
  await settled(page, "make");
  const command = await checkDownload(page, "make", "#save-svg");
  assert.match(command ?? "", /--grid hex .*--seed 42 --solution --mask heart.txt/);

  const other = await newPage(t);
  await visit(other, new URL(page.url()).hash);
  await settled(other, "make");
  assert.equal(await checkDownload(other, "make", "#save-svg"), command);
});

test("a slow maze leaves the page free, and the next change replaces it", async (t) => {
  const page = await newPage(t);
  // A random walk would take minutes over so thin a maze.
  await visit(page, "#make?columns=60000&rows=4&algorithm=aldous-broder&seed=1");
  await page.waitForTimeout(500);
  assert.equal(await page.getAttribute("#make-result", "aria-busy"), "true");
  await page.fill("#columns", "9");
  await settled(page, "make");
  assert.match((await page.textContent("#make-command")) ?? "", /--columns 9 /);
});

test("bad links and sizes past the limits get a message", async (t) => {
  const page = await newPage(t);
  for (const [settings, message] of [
    ["columns=501&rows=500", "250500 cells is past this page's limit of 250000"],
    ["grid=octagon", "invalid value 'octagon'"],
    ["seed=random", "give a number"],
    ["level=1-10", "several mazes"],
    ["mask=cat.png", "choose the file cat.png"],
    ["mask=cat.png&mask-data=%25", "choose the file cat.png"],
  ]) {
    await visit(page, `#make?${settings}`);
    await settled(page, "make");
    assert.ok((await page.innerText("#make-error")).includes(message), settings);
  }
  await visit(page, "#make?count=201");
  await settled(page, "make");
  await page.click("#save-pdf");
  await page.getByText("at most 200 mazes and").waitFor();
});

test("text from a link stays text", async (t) => {
  const [page, attack] = [await newPage(t), `</script><b id="planted">$(touch x)'`];
  for (const name of ["name", "grid", "mask"]) {
    await visit(page, `#make?seed=1&${new URLSearchParams({ [name]: attack })}`);
    await settled(page, "make");
    if (name === "name") await checkDownload(page, "make", "#save-pdf");
    assert.ok((await page.innerText("#make-result")).includes(`<b id=`));
    assert.equal(await page.locator("#planted").count(), 0);
  }
});

test("every view fits a phone", async (t) => {
  const page = await newPage(t, { viewport: { width: 320, height: 640 } });
  for (const view of ["make", "solve", "play", "flash"]) {
    await visit(page, `#${view}`);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320, view);
  }
});
