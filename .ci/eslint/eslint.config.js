import { readdirSync, readFileSync } from "node:fs";

import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import tv from "./tv.js";

const FIRMWARE = new URL("../../firmware/", import.meta.url);
const paths = readdirSync(FIRMWARE, { recursive: true });

// A set's loop also visits what is added to it, so this finds all that these files load.
const onATv = new Set(["board.html", "draw.js", "draw.css"]);
for (const name of onATv) {
  const path = paths.find((each) => each.endsWith(`/static/${name}`));
  const source = path ? readFileSync(new URL(path, FIRMWARE), "utf8") : "";
  for (const [, loaded] of source.matchAll(/"(?:\.\/|\/static\/)?([\w-]+\.(?:js|css))"/g)) onATv.add(loaded);
}
const filesOnATv = (suffix) => [...onATv].filter((name) => name.endsWith(suffix)).map((name) => `**/static/${name}`);

export default [
  { ...js.configs.recommended, files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  // Chromium 68 has all the syntax of 2019.
  { files: filesOnATv(".js"), languageOptions: { ecmaVersion: 2019 }, plugins: { tv }, rules: { "tv/scripts": "error" } },
  { files: ["**/static/too_old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    files: filesOnATv(".css"),
    language: "css/css",
    plugins: { css, tv },
    rules: { "tv/styles": "error" },
  },
];
