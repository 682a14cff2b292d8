import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getFile, putFile, repository, shell } from "./desk.js";
import { checkDownload, errorBeside, newPage, send, settled, visit } from "./page.js";

/** Waits for the answer about `name`. @param {import("playwright-core").Page} page @param {string} name */
async function answered(page, name) {
  await page.locator("#solve-name", { hasText: name }).waitFor();
  await page.waitForSelector("#solve-result[aria-busy=false]");
}

/** @param {import("playwright-core").Page} page */
async function summaryOf(page) {
  await settled(page, "solve");
  return page.innerText("#solve-summary");
}

/** Clicks so far across and down the picture. @param {import("playwright-core").Page} page @param {number[]} shares */
async function clickAt(page, ...shares) {
  await page.waitForFunction("document.getElementById('solve-picture').complete");
  const { x, y, width, height } = await page.locator("#solve-picture").boundingBox();
  await page.mouse.click(x + shares[0] * width, y + shares[1] * height);
}

const BARE = "#######\n#   # #\n# # # #\n# #   #\n#######\n";
const MARKED = "#######\n#S#   #\n# # # #\n#   #G#\n#######\n";

test("every kind of file gives the command's picture, or its error", async (t) => {
  const page = await newPage(t);
  await visit(page, "#solve");
  const files = ["wild", "stored"].flatMap((folder) =>
    readdirSync(join(repository, "tests", folder)).map((name) =>
      join(repository, "tests", folder, name),
    ),
  );
  let [solved, refused] = [0, 0];
  for (const file of files) {
    const name = file.split("/").at(-1) ?? "";
    await page.setInputFiles("#solve-file", putFile(name, readFileSync(file)));
    await answered(page, name);
    const { status, stdout, stderr } = shell(`hedgerow solve ${name} --json`);
    for (const part of ["#solve-notes", "#solve-error"])
      assert.doesNotMatch(await page.innerText(part), /\s--[a-z]/, name);
    if (status === 0) {
      assert.equal(
        await page.textContent("#solve-summary"),
        `${JSON.parse(stdout).moves} moves`,
        name,
      );
      // A download takes a while, so only some are compared.
      if (solved++ % 4 === 0) await checkDownload(page, "solve", "#solve-save");
    } else if (/garden, which/.test(stderr)) {
      assert.match(await summaryOf(page), /^\d+ regions?$/, name);
    } else if (/give --(start|goal) X,Y/.test(stderr)) {
      assert.match(await summaryOf(page), /^Click the/, name);
    } else if (status === 2) {
      const error = await page.innerText("#solve-error");
      const gist = stderr.split(`error: ${name}`)[1].slice(3, 22);
      assert.ok(error.includes(gist), `${name}: ${error}`);
      refused++;
    }
  }
  assert.ok(solved > 15 && refused > 0, `${solved} solved, ${refused} refused`);
});

test("a picture dropped on any view comes back with its path", async (t) => {
  const page = await newPage(t);
  shell("hedgerow generate --seed 1 --openings --black --markers none -o sent.png");
  await visit(page, "#make");
  await send(page, "drop", [...getFile("sent.png")]);
  await answered(page, "sent.png");
  assert.equal(
    await checkDownload(page, "solve", "#solve-save"),
    "hedgerow solve sent.png -o solved.png",
  );
});

test("a garden shows its regions unasked, and a file's name stays text", async (t) => {
  const [page, garden] = [
    await newPage(t),
    readFileSync(join(repository, "tests/wild/slash-bare.txt"), "utf8"),
  ];
  await visit(page, "#solve");
  await send(page, "paste", garden);
  putFile("maze.txt", garden);
  await page.getByText(`${shell("hedgerow regions maze.txt").stdout.trim()} regions`).waitFor();
  await checkDownload(page, "solve", "#solve-save");

  await page.setInputFiles("#solve-file", putFile("<img src=x id=planted>", "<b id=planted>"));
  await page.locator("#solve-name", { hasText: "<img src=x id=planted>" }).waitFor();
  assert.equal(await page.locator("#planted").count(), 0);
});

test("a file past the limit gets a message", async (t) => {
  const page = await newPage(t);
  await visit(page, "#solve");
  await page.setInputFiles("#solve-file", putFile("large.txt", new Uint8Array(20_000_001)));
  await page.locator("#solve-error", { hasText: "up to 20 MB" }).waitFor();
  shell(
    "hedgerow generate --columns 2001 --rows 2000 --algorithm binary-tree --seed 1 -o large.packed",
  );
  await page.setInputFiles("#solve-file", putFile("large.packed", getFile("large.packed")));
  await page.locator("#solve-error", { hasText: "limit of 4 million" }).waitFor();
});

test("ends are clicked in text, in floors and in a picture, and the path can be copied", async (t) => {
  const page = await newPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await visit(page, "#solve");
  await send(page, "paste", BARE);
  assert.equal(await summaryOf(page), "Click the start in the picture.");
  await clickAt(page, 0.25, 0.66);
  await clickAt(page, 0.75, 0.34);
  assert.equal(await summaryOf(page), "10 moves");
  const command = await checkDownload(page, "solve", "#solve-save");
  assert.match(command, /--start '1,3' --goal '5,1' /);
  await page.click("#solve-steps summary");
  await page.click("#solve-copy");
  const [path] = shell(command).stdout.split("\n");
  assert.equal(await page.inputValue("#solve-path"), path);
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), path);

  await page.fill("#goal", "0,0");
  assert.match(await errorBeside(page, "solve", "#goal"), /on a wall/);
  await page.click("#pick-goal");
  await clickAt(page, 0.25, 0.34);
  assert.equal(await summaryOf(page), "2 moves");

  for (const [name, flags, ends] of [
    ["tower.json", "--floors 2 --grid hex", /--start '0,\d,0' --goal '11,7,1' /],
    ["plain.png", "--markers none", /--start '0,[01]' --goal '11,7' /],
  ]) {
    shell(`hedgerow generate --seed 1 ${flags} -o ${name}`);
    await send(page, "drop", [...getFile(name)], name);
    await answered(page, name);
    await clickAt(page, 0.01, 0.1);
    await clickAt(page, 0.99, 0.99);
    await settled(page, "solve");
    assert.match(await checkDownload(page, "solve", "#solve-save"), ends);
  }
});

test("a large maze is zoomed and dragged, and one-pixel tiles are crisp", async (t) => {
  const page = await newPage(t);
  shell("hedgerow generate --columns 150 --rows 100 --seed 1 -o wide.packed");
  await visit(page, "#solve");
  await send(page, "drop", [...getFile("wide.packed")], "wide.packed");
  await answered(page, "wide.packed");
  await page.waitForFunction("document.getElementById('solve-picture').complete");
  const place = () => page.locator("#solve-picture").boundingBox();
  const whole = await place();
  for (let times = 0; times < 4; times++) await page.click("#zoom-in");
  const [near, x, y] = [await place(), whole.x + whole.width / 2, whole.y + whole.height / 2];
  assert.ok(near.width > 5 * whole.width);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 5 });
  await page.mouse.up();
  assert.equal(Math.round(near.x - (await place()).x), 100);
  assert.equal(await page.inputValue("#start"), "");
  await page.mouse.click(x, y);
  await settled(page, "solve");
  assert.match(await page.inputValue("#start"), /^(7[7-9]|8[0-2]),(49|50)$/);
  assert.equal((await place()).width, near.width);

  const tiny = await page.evaluate(async (text) => {
    const canvas = new OffscreenCanvas(21, 21);
    const pen = canvas.getContext("2d");
    for (const [y, row] of text.trim().split("\n").entries()) {
      for (const [x, tile] of [...row].entries()) {
        pen.fillStyle = tile === "#" ? "black" : "white";
        pen.fillRect(x, y, 1, 1);
      }
    }
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  }, shell("hedgerow generate --columns 10 --rows 10 --seed 1 --openings --format tiles").stdout);
  await send(page, "drop", tiny);
  await answered(page, "sent.png");
  await page.waitForSelector("#solve-picture[style*=pixelated]");
  assert.ok((await place()).width % 21 === 0 && (await place()).width > 400);
});

test("options stay with their maze, which outlasts a paste and a reload", async (t) => {
  const page = await newPage(t);
  await visit(page, "#solve");
  const chooseEnds = async () => {
    await page.fill("#solve-text", BARE);
    await page.fill("#start", "1,1");
    await page.fill("#goal", "1,3");
    assert.equal(await summaryOf(page), "2 moves");
  };
  for (const giveAnother of [
    () => send(page, "drop", [...Buffer.from(MARKED)], "other.txt"),
    () => page.fill("#solve-text", MARKED),
    () => send(page, "paste", MARKED),
  ]) {
    await chooseEnds();
    await giveAnother();
    await page.getByText("10 moves").waitFor();
  }
  await send(page, "paste", "a stray line");
  await page.reload();
  await page.click("#solve-back");
  await page.click("#solve-back");
  assert.equal(await summaryOf(page), "2 moves");

  // One wall is added, which is the same maze mended.
  await page.locator("#solve-text").evaluate((box) => {
    box.focus();
    box.setSelectionRange(17, 18);
  });
  await page.keyboard.type("#");
  await page.reload();
  await page.getByText("No path leads").waitFor();
  // However alike it is, one that is put over all of the text is another.
  await page.fill("#solve-text", BARE);
  assert.equal(await summaryOf(page), "Click the start in the picture.");
});

test("an error in a dropped file is marked in the box, and can be mended there", async (t) => {
  const page = await newPage(t, { viewport: { width: 360, height: 640 } });
  const rows = shell(
    "hedgerow generate --seed 1 --columns 30 --rows 20 --format micromouse",
  ).stdout.split("\n");
  rows[29] = `${rows[29].slice(0, 98)}?${rows[29].slice(99)}`;
  await visit(page, "#solve");
  await send(page, "drop", [...Buffer.from(`\ufeff${rows.join("\r\n")}`, "utf16le")], "bad.txt");
  await page.locator("#solve-error", { hasText: /^Line 30, column 99: / }).waitFor();
  const [mark, box] = await Promise.all(
    ["mark", "#solve-text"].map((part) => page.locator(part).boundingBox()),
  );
  assert.equal(await page.textContent("mark"), "?");
  assert.ok(
    mark.x > box.x && mark.x < box.x + box.width && mark.y > box.y && mark.y < box.y + box.height,
  );
  await page.click("#solve-go");
  await page.keyboard.type(" ");
  assert.match(await summaryOf(page), /^\d+ moves$/);
  await checkDownload(page, "solve", "#solve-save");
});
