// `vite build` makes the laptop's page; `vite build --mode phone` makes the one for a phone alone.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { po } from "gettext-parser";
import { defineConfig, type Plugin } from "vite";

/** Imports a .po catalogue as an object from English to its translation. */
const catalogues: Plugin = {
  name: "catalogues",
  load(path) {
    if (!path.endsWith(".po")) return null;
    const entries = Object.values(po.parse(readFileSync(path)).translations[""] ?? {});
    const pairs = entries.filter((entry) => entry.msgid && entry.msgstr[0]);
    const phrases = Object.fromEntries(pairs.map((entry) => [entry.msgid, entry.msgstr[0]]));
    return `export default ${JSON.stringify(phrases)};`;
  },
};

/** The laptop sends these as they are, so that it compresses nothing while a table plays. */
const compressedCopies: Plugin = {
  name: "compressed-copies",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css|svg)$/.test(file))) {
      const path = join(dir, name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

/** Vite lists the licences of bundled code, but not that of a font which a stylesheet names. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const file = new URL("./node_modules/@fontsource/roboto-slab/LICENSE", import.meta.url);
    const source = `Copyright 2018 The Roboto Slab Project Authors\n\n${readFileSync(file, "utf8")}`;
    this.emitFile({ type: "asset", fileName: "static/font-licence.txt", source });
  },
};

export default defineConfig(({ mode }) => {
  const onPhone = mode === "phone";
  const platform = onPhone ? "./src/platforms/phone/index.tsx" : "./src/platforms/laptop/index.tsx";
  return {
    base: onPhone ? "./" : "/",
    plugins: [catalogues, fontLicence, !onPhone && compressedCopies],
    resolve: { alias: { "@platform": fileURLToPath(new URL(platform, import.meta.url)) } },
    // `npm run dev` reloads the page at each edit, and passes its calls to a companion on port 8000.
    server: { proxy: { "^/(api/|sample.jpg)": { target: "http://127.0.0.1:8000" } } },
    build: {
      outDir: onPhone ? "dist-phone" : "dist",
      assetsDir: "static",
      target: ["safari15.4", "chrome98", "firefox98"], // as public/static/too-old.js checks
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      license: { fileName: "static/licences.md" },
    },
  };
});
