// Finding the modwright program, and the mod around a file.

import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = IS_WINDOWS ? "modwright.exe" : "modwright";

/** `folders` are those of the workspace that may supply a program: none while it is not trusted. */
export function findProgram(setting: string, folders: string[], searchPath: string): string | undefined {
  // A relative entry would mean the open folder, which may be a stranger's mod.
  const onPath = searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  if (setting) {
    const named = setting.replace(/^~(?=[/\\])/, homedir());
    const places = path.isAbsolute(named) ? [named] : [...folders, ...onPath].map((f) => path.join(f, named));
    return places.flatMap((place) => [place, `${place}.exe`]).find(isFile);
  }
  const environments = folders.flatMap((folder) => [path.join(folder, ".venv"), path.join(folder, "venv")]);
  const inEnvironments = environments.map((folder) => path.join(folder, IS_WINDOWS ? "Scripts" : "bin"));
  return [...inEnvironments, ...onPath].map((folder) => path.join(folder, PROGRAM)).find(isFile);
}

/** Whether a folder, or one above it, is a mod or has a project file. */
export function usesModwright(folder: string): boolean {
  if (namesIn(folder).some((name) => /^mod(wright)?\.toml$/i.test(name))) {
    return true;
  }
  const above = path.dirname(folder);
  return above !== folder && usesModwright(above);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
