import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { getFile, repository, shell } from "./desk.js";
import { checkDownload, errorBeside, newPage, visit } from "./page.js";

/** @param {string} name */
const released = (name) => readFileSync(`${repository}/target/uf2/${name}.uf2`);

/** @param {import("playwright-core").Page} page @param {string} name @param {string} value */
async function type(page, name, value) {
  await page.fill(`#flash-settings [name=${name}]`, value);
  await page.keyboard.press("Tab");
}

test("each named board's download is the file that the emulators run", async (t) => {
  const page = await newPage(t);
  await visit(page, "#flash");
  await page.waitForSelector("#flash-wires td");
  for (const line of shell("hedgerow uf2 --list").stdout.trim().split("\n")) {
    const [name, chips, display] = line.split(/ +/);
    await page.selectOption("#flash-board", name);
    const isAddOn = chips.includes("RP2350");
    // The chip is chosen once, and comes back after a board that has its own.
    if (name.endsWith("0.96")) await page.selectOption("#flash-image", "pico2");
    await checkDownload(page, "flash", "#flash-save");
    const file = getFile(`hedgerow-${name}-${isAddOn ? "pico2" : "pico"}.uf2`);
    assert.ok(file.equals(released(isAddOn ? `${name}-on-pico2` : name)), name);
    const width = display.match(/-(\d+)x/)?.[1];
    await page.waitForSelector(`#flash-screen[width="${width}"]`);
  }
});

test("wiring is typed, refused with the pins that work, mended, and kept in the link", async (t) => {
  const page = await newPage(t, { viewport: { width: 390, height: 800 } });
  await visit(page, "#flash");
  await page.selectOption("[name=display]:visible", "sh1106-128x64");
  await type(page, "sda", "GP6");
  assert.match(await page.innerText("#flash-error"), /scl may be 7, 11/);
  assert.ok(await page.isDisabled("#flash-save"));
  await type(page, "scl", "<b>7");
  assert.match(await errorBeside(page, "flash", "[name=scl]"), /“scl” cannot be <b>7/);
  // The field is not left.
  await page.fill("#flash-settings [name=scl]", "7");
  assert.match(await page.innerText("#flash-wires"), /sda\s+GP6\s+9\s/);

  await visit(page, new URL(page.url()).hash);
  await page.waitForSelector("#flash-wires td");
  const command = await checkDownload(page, "flash", "#flash-save");
  assert.match(command ?? "", /display=sh1106.*sda=GP6.*scl=7/);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);

  // The pins of one bus are not held against another.
  await page.selectOption("[name=display]:visible", "ili9341-320x240");
  assert.equal(await page.innerText("#flash-error"), "");
  assert.match(await page.innerText("#flash-wires"), /mosi\s+GP11/);
});

test("what was typed outlasts another chip, another size and a typo", async (t) => {
  const page = await newPage(t);
  await visit(page, "#flash");
  await type(page, "sda", "0");
  await page.click("#flash-settings summary");
  await page.selectOption("[name=address]", "0x3d");
  await page.selectOption("[name=mirror]", "yes");
  await page.selectOption("#flash-image", "pico2");
  await page.selectOption("[name=display]:visible", "ssd1306-128x32");
  await type(page, "seed", "abc");
  assert.equal(await page.inputValue("[name=mirror]"), "yes");
  await type(page, "seed", "7");
  const command = await checkDownload(page, "flash", "#flash-save");
  assert.match(
    command ?? "",
    /pico2.uf2 .*display=ssd1306-128x32.*sda=0.*address=0x3d.*mirror=yes/,
  );
});

test("what was typed comes back after other displays, controls and boards", async (t) => {
  const page = await newPage(t);
  await visit(page, "#flash");
  const choose = (/** @type {string} */ name, /** @type {string} */ value) =>
    page.selectOption(`#flash-settings [name=${name}]`, value);
  await choose("bus", "spi");
  await type(page, "dc", "6");
  await type(page, "up", "7");
  await page.click("#flash-settings summary");
  await choose("mirror", "yes");
  await choose("display", "sh1106-128x64");
  assert.match(await page.innerText("#flash-command"), /'bus=spi' --set 'dc=6' --set 'up=7' -o/);

  await choose("controls", "two");
  await choose("bus", "i2c");
  await choose("display", "st7789-240x240");
  await page.selectOption("#flash-board", "pimoroni-tufty-2040");
  assert.doesNotMatch(await page.innerText("#flash-command"), /--set/);
  await page.reload();
  await page.waitForSelector("#flash-wires td");
  await page.selectOption("#flash-board", "");
  await choose("display", "ssd1306-128x64");
  await choose("bus", "spi");
  await choose("controls", "five");
  const command = await checkDownload(page, "flash", "#flash-save");
  assert.match(command ?? "", /'dc=6' --set 'up=7' --set 'mirror=yes'/);
});

test("a link's settings are used or named", async (t) => {
  const page = await newPage(t);
  await visit(page, "#flash?SDA=6&SCL=7&bus=parallel");
  await page.waitForSelector("#flash-wires td");
  assert.match(await page.innerText("#flash-wires"), /sda\s+GP6/);
  assert.match(await page.innerText("#flash-error"), /no place for the link's bus=parallel\./);
  assert.ok(await page.isDisabled("#flash-save"));
  await type(page, "up", "14");
  assert.ok(await page.isEnabled("#flash-save"));
});
