import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";

import { findProgram, usesModwright } from "./find";

const root = mkdtempSync(path.join(tmpdir(), "modwright-"));
const [scripts, program] = process.platform === "win32" ? ["Scripts", "modwright.exe"] : ["bin", "modwright"];

function touch(...parts: string[]): string {
  const file = path.join(root, ...parts);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "");
  return file;
}

const folder = path.join(root, "mod");
const own = touch("mod", ".venv", scripts, program);
const installed = touch("tools", program);
const searchPath = path.dirname(installed);

after(() => {
  rmSync(root, { recursive: true });
});

void test("the setting comes first, then the folder's environment, then PATH", () => {
  assert.equal(findProgram(installed, [folder], searchPath), installed);
  assert.equal(findProgram("", [folder], searchPath), own);
  assert.equal(findProgram("", [], searchPath), installed);
  assert.equal(findProgram("", [], ""), undefined);
});

void test("a setting that leads nowhere does not fall back on another program", () => {
  assert.equal(findProgram(path.join(root, "gone"), [folder], searchPath), undefined);
});

void test("a relative entry of PATH is ignored", () => {
  assert.equal(findProgram("", [], path.relative(".", searchPath)), undefined);
});

void test("only a mod or a project needs the server", () => {
  touch("mod", "MOD.toml");
  assert.ok(usesModwright(path.join(folder, "locale")));
  assert.ok(!usesModwright(searchPath));
});
