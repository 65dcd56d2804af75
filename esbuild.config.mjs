// Writes the bundles, which are committed so that the app needs no Node. With --check, it writes
// nothing and fails if one is stale.

import { buildSync } from "esbuild";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const SCRIPT = { format: "iife", globalName: "logreg" };
const bundle = (entry, output, options = {}) => ({
  entryPoints: [entry.startsWith("katex") ? entry : `logreg_ui/${entry}`],
  outfile: `logreg_ui/${output}`,
  ...options,
});

/** A feature's js/server.js is its plugin for the Streamlit host, and js/phone.js a page of its own. */
const ofFeatures = readdirSync("logreg_ui").flatMap((folder) =>
  ["server", "phone"]
    .filter((name) => existsSync(`logreg_ui/${folder}/js/${name}.js`))
    .map((name) => bundle(`${folder}/js/${name}.js`, `${folder}/${name}.bundle.js`, SCRIPT)),
);

/** A bundle's name ends in bundle.js or bundle.css, which the linters skip. */
const BUNDLES = [
  bundle("hosts/js/replay.js", "player/replay.bundle.js", SCRIPT),
  bundle("hosts/streamlit/js/main.js", "hosts/streamlit/bundle.js", SCRIPT),
  bundle("hosts/notebook/js/main.js", "hosts/notebook/bundle.js"),
  bundle("hosts/site/js/main.js", "hosts/site/bundle.js", SCRIPT),
  bundle("hosts/site/js/worker.js", "hosts/site/worker.bundle.js"),
  bundle("hosts/site/js/service_worker.js", "hosts/site/service_worker.bundle.js", { format: "iife" }),
  bundle("katex", "web/katex/katex.bundle.js", { format: "iife", globalName: "katex" }),
  bundle("katex/dist/katex.css", "web/katex/katex.bundle.css", {
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
    assetNames: "[name]",
    banner: {
      css: "/*! KaTeX's fonts are under the SIL Open Font License 1.1, https://openfontlicense.org */",
    },
  }),
  ...ofFeatures,
];
const COMMON = { bundle: true, minify: true, format: "esm", target: "safari16.4", write: false };

/** xz-decompress has no licence file. Its notices are the first comment of its script. */
function licence(folder) {
  if (!folder.endsWith("/xz-decompress")) return readFileSync(`${folder}/LICENSE`, "utf8");
  return readFileSync(`${folder}/dist/package/xz-decompress.js`, "utf8").match(/\/\*!\n(.*?)\*\//s)[1];
}

/** The licence of each package that a bundle includes, as comments. */
function licences({ outputs }) {
  const inputs = Object.values(outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  const notice = (folder) => `/*! ${folder.split("node_modules/").at(-1)}\n${licence(folder)}\n*/\n`;
  return [...new Set(folders)].map(notice).join("");
}

for (const options of BUNDLES) {
  const { outputFiles, metafile } = buildSync({
    ...COMMON,
    ...options,
    metafile: true,
    legalComments: "none",
  });
  for (const { path, text, contents } of outputFiles) {
    const content = Buffer.from(path.endsWith(".woff2") ? contents : text + licences(metafile));
    if (!process.argv.includes("--check")) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    } else if (!existsSync(path) || !readFileSync(path).equals(content)) {
      console.error(`${path} is stale: run npm run build`);
      process.exitCode = 1;
    }
  }
}
