import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { getFile, pageFile, putFile, shell } from "./desk.js";
import { checkDownload, errorBeside, newPage, send, settled, visit } from "./page.js";

const PHONE = { viewport: { width: 360, height: 640 } };

/** The picture's command, once it is drawn. @param {import("playwright-core").Page} page */
async function commandOf(page) {
  await settled(page, "make");
  return (await page.textContent("#make-command")) ?? "";
}

/** A black disc on white, as a BMP. @param {number} side A multiple of 4. */
function silhouette(side) {
  const file = Buffer.alloc(54 + 3 * side * side, 255).fill(0, 0, 54);
  file.write("BM");
  const fields = { 2: file.length, 10: 54, 14: 40, 18: side, 22: side, 26: 1 + (24 << 16) };
  for (const [at, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(at));
  for (let nth = 0; nth < side * side; nth++) {
    const away = Math.hypot((nth % side) - side / 2, nth / side - side / 2);
    if (away < 0.4 * side) file.fill(0, 54 + 3 * nth, 57 + 3 * nth);
  }
  return file;
}

test("the page is one file of at most 3.5 MB", () => {
  console.log(`index.html: ${statSync(pageFile).size} bytes`);
  assert.ok(statSync(pageFile).size <= 3_500_000);
});

test("downloads equal the command's, on every grid", async (t) => {
  const page = await newPage(t);
  for (const settings of [
    "grid=square&columns=20&rows=14&algorithm=wilson&seed=7&name=Caf%C3%A9+%26+co",
    "grid=hex&level=6&seed=18446744073709551615&solution=on&levels=2-5&answers=on",
    "grid=triangle&columns=21&rows=9&seed=3&openings=on&page=letter&per-page=4",
    "grid=polar&rows=8&algorithm=kruskal&seed=5&solution=on&answers=on",
    "columns=9&rows=7&weave=1&floors=2&wrap=on&seed=6&name=-x",
    "text=Zo%C3%AB&seed=2&black=on",
    "shape=rocket&grid=hex&level=4&seed=2",
  ]) {
    await visit(page, `#make?${settings}&count=4`);
    await settled(page, "make");
    await page.click("#book-card summary");
    for (const button of ["#save-svg", "#save-png", "#save-pdf"]) {
      const command = await checkDownload(page, button === "#save-pdf" ? "book" : "make", button);
      if (button === "#save-pdf") assert.doesNotMatch(command ?? "", /--solution/);
      assert.ok(command?.includes(`--seed ${new URLSearchParams(settings).get("seed")}`));
    }
  }
});

test("the form works by keyboard alone, and its link gives the same maze, mask and all", async (t) => {
  const page = await newPage(t);
  await visit(page, "");
  const tabTo = async (/** @type {string} */ selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  for (const [selector, keys] of [
    ["#grid", "h"],
    ["#outline", "a p"],
    ["#mask-heart", " "],
    ["#seed", "42"],
    ["[name=solution]", " "],
  ]) {
    await tabTo(selector);
    await page.keyboard.type(keys);
  }
  await tabTo("#save-svg");
  await settled(page, "make");
  const command = await checkDownload(page, "make", "#save-svg");
  assert.match(command ?? "", /--grid hex .*--seed 42 --solution .*--mask heart.txt/);

  const other = await newPage(t);
  await visit(other, new URL(page.url()).hash);
  await settled(other, "make");
  assert.equal(await checkDownload(other, "make", "#save-svg"), command);
});

test("a book of chapters comes with its config, and its command follows the form", async (t) => {
  const page = await newPage(t);
  await visit(page, "#make?seed=4&level=3&solution=on&count=2&answers=on");
  await page.selectOption("#outline", "a mask");
  await page.click("#mask-heart");
  await page.click("#book-card summary");
  await page.locator("#book-command", { hasText: /heart.txt.* --count 2 / }).waitFor();
  await page.fill("#count", "3");
  await page.locator("#book-command", { hasText: "--count 3 " }).waitFor();

  await page.fill("#book [name=name]", `"Ann's" #1, too`);
  for (let nth = 0; nth < 4; nth++) await page.click("#chapter-add");
  await page.locator("#chapters button").nth(1).click();
  await page.selectOption("[name=shape-2]", "star");
  await page.selectOption("[name=grid-3]", "hex");
  await page.fill("[name=levels-2]", "11");
  assert.match(await errorBeside(page, "book", "[name=levels-2]"), /10/);
  await page.fill("[name=levels-2]", "4-5");
  await checkDownload(page, "book", "#save-pdf");
  assert.deepEqual(String(getFile("book.cfg")).match(/Chapter \d/g), [
    "Chapter 1",
    "Chapter 3",
    "Chapter 4",
  ]);
  assert.doesNotMatch(await commandOf(page), /book/);

  const book = getFile("book.pdf");
  await visit(page, new URL(page.url()).hash);
  await checkDownload(page, "book", "#save-pdf");
  assert.ok(book.equals(getFile("book.pdf")));
});

test("a book's levels choose its sizes, unless that is turned off", async (t) => {
  const page = await newPage(t);
  await visit(page, "#make");
  await page.click("#book-card summary");
  await page.fill("#levels", "1-3");
  assert.doesNotMatch(await checkDownload(page, "book", "#save-pdf"), /--rows/);
  await page.uncheck("[name=grow]");
  assert.match(await checkDownload(page, "book", "#save-pdf"), /--rows 14 .*--level 1-3/);
});

test("a solid and a cut are the command's, in millimetres", async (t) => {
  const page = await newPage(t);
  await visit(page, "#make?seed=4&columns=8&rows=6&wrap=on&solution=on");
  await page.click("#solid-card summary");
  await page.fill("[name=wall-height]", "2,5");
  assert.match(
    await checkDownload(page, "solid", "#save-solid"),
    /--wall-height 2.5mm -o maze.stl/,
  );
  await page.selectOption("#solid-kind", "dxf");
  await page.locator("#solid-error", { hasText: /^“Wrap.* cannot hold a seam$/ }).waitFor();
  await page.click("#more summary");
  await page.uncheck("[name=wrap]");
  await page.fill("[name=kerf]", "0.2");
  assert.match(await checkDownload(page, "solid", "#save-solid"), /--kerf 0.2mm -o maze.dxf/);
});

test("a silhouette is filled, and its settings go with it", async (t) => {
  const page = await newPage(t);
  await visit(page, "#make?seed=1&columns=11&rows=7");
  const plain = await commandOf(page);
  await page.selectOption("#outline", "a mask");
  await send(page, "drop", [...silhouette(120)], "disc.bmp");
  await page.waitForSelector("#mask-picture[src]");
  await page.check("#join");
  const command = await commandOf(page);
  assert.match(command, /--rows 30 --invert-mask --join-mask .*disc.bmp/);
  const stats = shell(
    `${(await checkDownload(page, "make", "#save-svg")).replace(".svg", ".json")} && cat maze.json`,
  );
  assert.ok(JSON.parse(stats.stdout).cells.some(({ at }) => String(at) === "15,15"));

  // It is too large for the link, but outlasts a reload.
  await page.reload();
  assert.equal(await commandOf(page), command);
  const other = await newPage(t);
  await visit(other, new URL(page.url()).hash);
  assert.match(await errorBeside(other, "make", "#mask-choose"), /choose the file disc.bmp/);
  await other.setInputFiles("#mask-file", putFile("disc.bmp", silhouette(120)));
  await other.waitForSelector("#make-result[data-state=shown]");
  assert.equal(await commandOf(other), command);

  await other.click("#mask-heart");
  await other.locator("#make-command", { hasText: "heart.txt" }).waitFor();
  assert.doesNotMatch(await commandOf(other), /--rows|-mask --/);

  await visit(page, "#make?seed=1&columns=11&rows=7");
  for (const outline of ["a name", "cat", "a mask", ""])
    await page.selectOption("#outline", outline);
  assert.equal(await commandOf(page), plain);
});

test("a slow job shows its progress, can be cancelled, and gives way to a later one", async (t) => {
  const page = await newPage(t);
  // A random walk would take minutes over so thin a maze.
  await visit(page, "#make?columns=60000&rows=4&algorithm=aldous-broder&seed=1");
  await page.locator("#make-progress", { hasText: "carving" }).waitFor();
  await page.click("#make-progress button");
  assert.equal(await commandOf(page), "");
  await page.click("#make-anyway");
  await page.waitForSelector("#make-result[aria-busy=true]");
  await page.fill("#columns", "9");
  assert.match(await commandOf(page), /--columns 9 /);

  await visit(page, "#make?columns=70&rows=70&seed=1&count=200&levels=10");
  page.on("download", () => assert.fail("a book that was stopped was saved"));
  await page.click("#book-card summary");
  await page.click("#save-pdf");
  await page.locator("#book-progress", { hasText: /maze [2-9]\d* of 200/ }).waitFor();
  await page.click("#book-progress button");
  await settled(page, "book");
  await page.click("#save-pdf");
  await page.fill("#seed", "2");
  await page.getByText("The file was not saved").waitFor();
  assert.match(await page.innerText("#book-command"), /--seed 2 /);
});

test("a link that is cut anywhere says so, and Back returns to each maze", async (t) => {
  const page = await newPage(t);
  await visit(page, "#make?seed=12345&columns=12&rows=10");
  const commands = [await commandOf(page)];
  await page.click("#another");
  commands.push(await commandOf(page));
  await page.locator("#rows").pressSequentially("3", { delay: 300 });
  await page.locator("#rows").press("Backspace");
  await page.locator("#rows").pressSequentially("4");
  const [last, hash] = [await commandOf(page), new URL(page.url()).hash];

  await page.click("#play-tab");
  await page.reload();
  await page.click("#make-tab");
  await page.locator("#make-command", { hasText: last }).waitFor();
  await page.evaluate("history.go(-2)");
  await page.waitForFunction("history.length > 4 && location.hash.startsWith('#make')");
  await page.waitForTimeout(200);
  for (const command of commands.reverse()) {
    await page.goBack();
    await page.locator("#make-command", { hasText: command }).waitFor();
  }

  for (let length = "#make?c".length; length < hash.length; length += 3) {
    await page.evaluate((cut) => location.replace(cut), hash);
    await page.waitForSelector("#make-result[data-state=shown]");
    await page.evaluate((cut) => location.replace(cut), hash.slice(0, length));
    await page.locator("#make-error", { hasText: "link is damaged" }).waitFor();
    assert.equal(await commandOf(page), "");
  }
  await page.click("#make-anyway");
  assert.match(await commandOf(page), /--seed/);
});

test("a message has the page's labels and limits, and is beside its cause on a phone", async (t) => {
  const page = await newPage(t, PHONE);
  for (const [settings, control, message] of [
    ["columns=501&rows=500", "#rows", /limit of 250,000 cells/],
    ["columns=65000&rows=65000", "#rows", /limit of 250,000 cells/],
    ["grid=polar&rows=5000", "#rows", /limit of 250,000 cells/],
    ["columns=9&rows=400&floors=200", "#rows", /limit of 250,000 cells/],
    ["columns=ten", "#columns", /^Expected a whole number/],
    ["grid=octagon", "#grid", /square, hex/],
    ["seed=random", "#seed", /^Give a number/],
    ["seed=abc", "#seed", /^Expected/],
    ["level=1-10", "#level", /several mazes/],
    ["grid=hex&weave=1", "[name=weave]", /square grid/],
    ["shape=cat&wrap=on", "[name=wrap]", /no straight edges/],
    ["grid=hex&algorithm=eller", "#algorithm", /square/],
    ["text=%E6%97%A5", "#text", /font cannot set/],
    [`mask=two.txt&mask-data=${btoa("..X..")}`, "#invert", /tick “Invert”.* “Join pieces” bridges/],
    ["mask=cat.png&mask-data=%25", "#mask-choose", /choose the file cat.png/],
  ]) {
    await visit(page, `#make?${settings}${settings.startsWith("seed") ? "" : "&seed=1"}`);
    assert.match(await errorBeside(page, "make", control), message);
  }
  await visit(page, "#make?seed=1");
  await page.click("#book-card summary");
  for (const count of ["201", "1000000"]) {
    await page.fill("#count", count);
    assert.match(await errorBeside(page, "book", "#count"), /limit of 200$/);
  }
});

test("text from a link stays text", async (t) => {
  const [page, attack] = [await newPage(t), `</script><b id="planted">$(touch x)'`];
  for (const name of ["name", "chapter-1", "mask", attack]) {
    await visit(page, `#make?seed=1&${new URLSearchParams({ [name]: attack })}`);
    await settled(page, "make");
    if (name !== "chapter-1") await page.click("#book-card summary");
    if (/^(name|chapter)/.test(name)) await checkDownload(page, "book", "#save-pdf");
    assert.ok((await page.innerText("#make-view")).includes(`<b id=`));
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
