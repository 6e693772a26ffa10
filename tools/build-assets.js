// Builds the generated files in static/. They are committed, so Go alone builds the program.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");

function symbol(name) {
  const svg = read(`node_modules/lucide-static/icons/${name}.svg`);
  const shapes = svg.match(/<svg[^>]*>(.*)<\/svg>/s)[1].replace(/\n\s*/g, "");
  return `<symbol id="icon-${name}" viewBox="0 0 24 24">${shapes}</symbol>`;
}

const icons = read("icons.txt").trim().split(/\s+/).map(symbol).join("\n");
writeFileSync("../static/icons.svg", `<svg xmlns="http://www.w3.org/2000/svg">\n${icons}\n</svg>\n`);

copyFileSync("node_modules/htmx.org/dist/htmx.min.js", "../static/htmx.min.js");
copyFileSync("node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2", "../static/inter.woff2");

// Tailwind's preflight styles, in src/css, have authors of their own.
const notices = ["htmx.org", "@fontsource-variable/inter", "lucide-static", "tailwindcss", "tailwindcss/src/css"].map(
  (name) => `==== ${name} ====\n\n${read(`node_modules/${name}/LICENSE`).trim()}\n`,
);
writeFileSync("../static/licences.txt", notices.join("\n"));

execFileSync("tailwindcss", ["-c", "../tailwind.config.js", "-i", "css/app.css", "-o", "../static/app.css", "--minify"], {
  stdio: "inherit",
});
