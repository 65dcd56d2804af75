// Writes the bundles, which are committed so that the app needs no Node. With --check, it writes
// nothing and fails if one is stale.
import { buildSync } from "esbuild";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

/** Each takes any of esbuild's options. A bundle's name ends in bundle.js, which the linters skip. */
const BUNDLES = [
  {
    entryPoints: ["logreg_ui/hosts/js/replay.js"],
    outfile: "logreg_ui/player/replay.bundle.js",
    format: "iife",
    globalName: "logreg",
  },
  {
    entryPoints: ["logreg_ui/hosts/streamlit/js/main.js"],
    outfile: "logreg_ui/hosts/streamlit/bundle.js",
    format: "iife",
    globalName: "logreg",
  },
  {
    entryPoints: ["logreg_ui/rooms/js/phone.js"],
    outfile: "logreg_ui/rooms/phone.bundle.js",
    format: "iife",
    globalName: "logreg",
  },
  { entryPoints: ["logreg_ui/hosts/notebook/js/main.js"], outfile: "logreg_ui/hosts/notebook/bundle.js" },
  {
    entryPoints: ["logreg_ui/hosts/site/js/main.js"],
    outfile: "logreg_ui/hosts/site/bundle.js",
    format: "iife",
    globalName: "logreg",
  },
  { entryPoints: ["logreg_ui/hosts/site/js/worker.js"], outfile: "logreg_ui/hosts/site/worker.bundle.js" },
];
const COMMON = { bundle: true, minify: true, format: "esm", target: "safari16.4", write: false };

/** The licence of each package that a bundle includes, as comments. */
function licences({ outputs }) {
  const inputs = Object.values(outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notice = (folder) =>
    `/*! ${folder.split("node_modules/").at(-1)}\n${readFileSync(`${folder}/LICENSE`, "utf8")}\n*/\n`;
  return [...new Set(folders)].map(notice).join("");
}

for (const options of BUNDLES) {
  const { outputFiles, metafile } = buildSync({
    ...COMMON,
    ...options,
    metafile: true,
    legalComments: "none",
  });
  const [path, text] = [outputFiles[0].path, outputFiles[0].text + licences(metafile)];
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${options.outfile} is stale: run npm run build`);
    process.exitCode = 1;
  }
}
