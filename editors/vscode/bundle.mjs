// Writes dist/: the extension as one file, and the licences of all that is in it.

import { build } from "esbuild";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
await copyFile("language.json", "dist/language.json");

const packages = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []);
let notices = await readFile("../../LICENSE-MIT", "utf8");
for (const folder of new Set(packages)) {
  const [licence] = (await readdir(folder)).filter((name) => /^licen[cs]e/i.test(name));
  notices += `\n## ${folder.replace(/.*\//, "")}\n\n${await readFile(`${folder}/${licence}`, "utf8")}`;
}
await writeFile("dist/notices.txt", notices);
