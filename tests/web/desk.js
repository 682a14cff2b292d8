// The built page, and a folder in which to run the command that it is compared with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const pageFile = join(repository, "target/web/index.html");
export const pageUrl = pathToFileURL(pageFile).href;
const hedgerow = join(repository, "target/debug/hedgerow");

export const desk = mkdtempSync(join(tmpdir(), "hedgerow-"));
after(() => rmSync(desk, { recursive: true }));

/** @param {string} program */
export const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** @param {string} name @param {string | Uint8Array} contents */
export function putFile(name, contents) {
  writeFileSync(join(desk, name), contents);
  return join(desk, name);
}

/** @param {string} name */
export const getFile = (name) => readFileSync(join(desk, name));

/** Runs a line as a user would type it. @param {string} line */
export function shell(line) {
  const env = { ...process.env, PATH: `${dirname(hedgerow)}:${process.env.PATH}` };
  return spawnSync("bash", ["-c", line], { cwd: desk, env, encoding: "utf8", maxBuffer: 1e8 });
}

/** @param {string} command @param {string} name The file that it must write. @param {Buffer} expected */
export function checkCommand(command, name, expected) {
  rmSync(join(desk, name), { force: true });
  const { status, stderr } = shell(command);
  assert.equal(status, 0, stderr);
  assert.ok(expected.equals(getFile(name)), `differs from: ${command}`);
}
