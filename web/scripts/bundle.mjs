// Bundles the page, its workers and its WebAssembly into dist/.

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFile, readdir, readFile, rm, writeFile } from "node:fs/promises";

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  target: ["chrome103", "firefox114", "safari16.4"],
  outdir: "dist",
  loader: { ".wasm": "file", ".bas": "text", ".zxt": "text" },
  assetNames: "[name]-[hash]",
  logLevel: "warning",
};

await rm("dist", { recursive: true, force: true });
const page = await build({
  ...common,
  entryPoints: { main: "src/main.ts", worker: "src/workers/jobs.ts", main_style: "src/styles/site.css" },
  format: "esm",
  splitting: true,
  metafile: true,
});
// The script and the style of a page that is downloaded.
await build({
  ...common,
  entryPoints: { standalone: "src/standalone.ts", standalone_style: "src/styles/standalone.css" },
});
for (const name of ["index.html", "icon.svg"]) {
  await copyFile(`src/${name}`, `dist/${name}`);
}
await writeFile("dist/notices.txt", await notices(Object.keys(page.metafile.inputs)));

const files = (await readdir("dist")).sort();
const hash = createHash("sha256");
for (const name of files) {
  hash.update(name).update(await readFile(`dist/${name}`));
}
await build({
  ...common,
  entryPoints: ["src/workers/offline.ts"],
  define: {
    SITE_FILES: JSON.stringify(files),
    SITE_VERSION: JSON.stringify(hash.digest("hex").slice(0, 16)),
  },
});

/**
 * Our licence, the crates' notices, and the licence of each package that is in the bundle.
 * @param {string[]} inputs
 */
async function notices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const crates = execFileSync("python3", ["../.ci/notices.py", "--site", "--texts"], { encoding: "utf8" });
  const sections = [await readFile("../LICENSE-MIT", "utf8"), crates];
  for (const folder of [...folders].sort()) {
    sections.push(
      `## ${folder.replace("node_modules/", "")}\n\n${await readFile(`${folder}/LICENSE`, "utf8")}`,
    );
  }
  return sections.join("\n");
}
