// Reads one sitemap with another project's reader, and prints how it went as JSON.
// Usage: node peer.js crawlee|sitemapper SITEMAP_URL
import { readFileSync } from "node:fs";

const readers = {
  async crawlee() {
    const { Sitemap } = await import("@crawlee/utils");
    return async (url) => (await Sitemap.load(url)).urls.length;
  },
  async sitemapper() {
    const { default: Sitemapper } = await import("sitemapper");
    return async (url) => (await new Sitemapper({ url, timeout: 300_000 }).fetch()).sites.length;
  },
};

const read = await readers[process.argv[2]]();
const start = performance.now();
const addresses = await read(process.argv[3]);
const seconds = (performance.now() - start) / 1000;
const peakKiB = Number(readFileSync("/proc/self/status", "utf8").match(/VmHWM:\s*(\d+)/)[1]);
console.log(JSON.stringify({ addresses, seconds, peakKiB }));
