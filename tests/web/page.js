// The built page in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { checkCommand, pageUrl, pathOf, putFile } from "./desk.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
});
after(() => browser.close());

/**
 * Opens the page in a new profile. The test fails if the page throws, or asks for anything.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(test, options) {
  const context = await browser.newContext(options);
  const [page, faults] = [await context.newPage(), /** @type {string[]} */ ([])];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.isNavigationRequest())
      faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Loads the page afresh. @param {import("playwright-core").Page} page @param {string} hash */
export async function visit(page, hash) {
  await page.goto("about:blank");
  await page.goto(pageUrl + hash);
  await page.waitForSelector("nav [aria-current]");
}

/** @param {import("playwright-core").Page} page @param {string} view */
export const settled = (page, view) =>
  page.waitForSelector(`#${view}-result[aria-busy=false]`, { state: "attached" });

/** @param {import("playwright-core").Locator} button */
async function downloadBy(button) {
  // Chromium drops downloads past ten in a second.
  await button.page().waitForTimeout(120);
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return download;
}

/** Saves the files that a command reads, with the page's buttons. @param {import("playwright-core").Page} page @param {string} view */
async function saveFiles(page, view) {
  for (const button of await page.locator(`#${view}-files button`).all()) {
    const download = await downloadBy(button);
    putFile(download.suggestedFilename(), readFileSync(await download.path()));
  }
}

/** Gives a file or text to the page. @param {import("playwright-core").Page} page @param {"drop" | "paste"} type @param {string | number[]} data */
export function send(page, type, data, name = "sent.png") {
  return page.evaluate(
    ([type, data, name]) => {
      const transfer = new DataTransfer();
      if (typeof data === "string") transfer.setData("text/plain", data);
      else transfer.items.add(new File([new Uint8Array(data)], name));
      const init = {
        bubbles: true,
        cancelable: true,
        dataTransfer: transfer,
        clipboardData: transfer,
      };
      document.body.dispatchEvent(
        type === "drop" ? new DragEvent(type, init) : new ClipboardEvent(type, init),
      );
    },
    [type, data, name],
  );
}

/**
 * Checks that an error is just under its control and in sight, and gives its text.
 * @param {import("playwright-core").Page} page @param {string} view @param {string} control
 */
export async function errorBeside(page, view, control) {
  await page.waitForSelector(`${control}[aria-invalid]`);
  const [error, cause] = await Promise.all(
    [`#${view}-error`, control].map((selector) => page.locator(selector).boundingBox()),
  );
  const text = await page.innerText(`#${view}-error`);
  assert.ok(error.y > cause.y && error.y < cause.y + cause.height + 30, text);
  assert.ok(error.y >= 0 && error.y + 20 < page.viewportSize().height, text);
  assert.doesNotMatch(text, /--[a-z]/);
  return text;
}

/**
 * Checks that a button's download is what the command that the page shows writes.
 * @param {import("playwright-core").Page} page @param {string} view @param {string} button
 */
export async function checkDownload(page, view, button) {
  const download = await downloadBy(page.locator(button));
  const command = (await page.textContent(`#${view}-command`)) ?? "";
  await saveFiles(page, view);
  checkCommand(command, download.suggestedFilename(), readFileSync(await download.path()));
  return command;
}
