// Drives a running Shelfmap with other projects' clients, and prints what they got as JSON.
// Usage: node clients.js firecrawl|firecrawlOptions|mcp SERVER_URL KEY SHOP_URL
const [client, server, key, shop] = process.argv.slice(2);

async function firecrawl() {
  const { Firecrawl } = await import("@mendable/firecrawl-js");
  const app = new Firecrawl({ apiKey: key, apiUrl: server });
  const { links } = await app.map(shop, { search: "/product/" });
  const product = links[0].url;
  const crawl = await app.crawl(shop, { limit: 110, includePaths: ["^/(category|product)/"], scrapeOptions: { formats: ["links"] }, pollInterval: 1 });
  const oldCrawl = await app.v1.crawlUrl(shop, { limit: 3 }, 1);
  return {
    map: links.length,
    pageLinks: (await app.map(shop, { sitemap: "skip" })).links.length,
    scrape: (await app.scrape(product, { formats: ["markdown", { type: "links" }] })).markdown,
    crawl: [crawl.status, new Set(crawl.data.map((page) => page.metadata.sourceURL)).size],
    v1Map: (await app.v1.mapUrl(shop)).links.length,
    v1Scrape: (await app.v1.scrapeUrl(product, { formats: ["markdown"] })).markdown,
    v1Crawl: [oldCrawl.status, oldCrawl.data.filter((page) => page.markdown).length],
    refusal: await app.scrape(`${shop}/cart`).catch((error) => error.message),
  };
}

// The shop is the one that TestFirecrawlsOptionsAreHonouredNamedOrRefused sets up.
async function firecrawlOptions() {
  const { Firecrawl } = await import("@mendable/firecrawl-js");
  const app = new Firecrawl({ apiKey: key, apiUrl: server });
  const [shoes, boot] = [`${shop}/shoes`, `${shop}/shoes/boot`];
  const paths = (job) => job.data.map((page) => new URL(page.metadata.sourceURL).pathname).sort();
  const refusal = (call) => call.then(() => "not refused", (error) => error.message);
  const [under, entire, oldUnder, batch, oldBatch] = await Promise.all([
    app.crawl(shoes, { crawlEntireDomain: false, delay: 2, scrapeOptions: { includeTags: ["h1"] }, pollInterval: 1 }),
    app.crawl(shoes, { crawlEntireDomain: true, pollInterval: 1 }),
    app.v1.crawlUrl(shoes, { allowBackwardLinks: false }, 1),
    app.batchScrape([boot, `${shop}/gone`, `${shop}/cart`, "not an address"], { options: { formats: ["product"] }, ignoreInvalidURLs: true, pollInterval: 1 }),
    app.v1.batchScrapeUrls([shoes, boot], { formats: ["links"] }, 1),
  ]);
  const failed = ({ errors, robotsBlocked }) => [...errors.map((error) => `${error.code} ${new URL(error.url).pathname}`), ...robotsBlocked];
  return {
    under: paths(under),
    underPages: under.data.map((page) => page.markdown).sort(),
    underWarning: under.data[0].warning,
    entire: paths(entire),
    oldUnder: paths(oldUnder),
    crawlErrors: failed(await app.getCrawlErrors(entire.id)),
    oldCrawlErrors: failed(await app.v1.checkCrawlErrors(entire.id)),
    batch: [batch.status, batch.completed, batch.total],
    batchErrors: failed(await app.getBatchScrapeErrors(batch.id)),
    oldBatch: paths(oldBatch),
    product: batch.data[0].product,
    excluded: (await app.scrape(boot, { excludeTags: ["h1"] })).markdown,
    scrapeWarning: (await app.scrape(boot, { blockAds: true, mobile: false })).warning,
    mapHints: (await app.map(shoes, { sitemap: "skip", timeout: 9000 })).agent_hints,
    refusals: await Promise.all([
      refusal(app.scrape(boot, { mobile: true })),
      refusal(app.crawl(shoes, { allowExternalLinks: true })),
      refusal(app.batchScrape([boot], { options: { headers: { Cookie: "a=b" } } })),
      refusal(app.v1.crawlUrl(shoes, { scrapeOptions: { location: { country: "DE" } } })),
    ]),
  };
}

async function until(ask, holds) {
  for (;;) {
    const answer = await ask();
    if (holds(answer)) return answer;
    await new Promise((go) => setTimeout(go, 100));
  }
}

// The client checks each answer against the tool's output schema.
async function mcp() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const session = new Client({ name: "shelfmap-test", version: "1" });
  await session.connect(new StreamableHTTPClientTransport(new URL(`${server}/mcp`), { requestInit: { headers: { Authorization: `Bearer ${key}` } } }));
  const uncalled = new Set((await session.listTools()).tools.map((tool) => tool.name));
  const call = async (name, args) => {
    uncalled.delete(name);
    const result = await session.callTool({ name, arguments: args });
    if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
  const { id, groupId } = await call("scrapewise_create_scraper", { body: { name: "Sample", config: { sourceConfig: { url: shop } } } });
  await call("scrapewise_create_scraper_site", { body: { scraperId: id, links: [] } });
  await call("scrapewise_run_scraper_sitemaps_harvest", { scraperId: id });
  await call("get_shop_markets", { scraperId: id });
  const products = await call("scrapewise_get_scraper_sitemaps", { scraperId: id, productsOnly: true });
  await call("add_links_from_sitemap", { scraperId: id, search: "/product/moss" });
  const site = await call("scrapewise_get_scraper_site", { id });
  const links = await call("scrapewise_get_scraper_site_links", { siteId: site.id });
  const added = await call("add_links", { scraperId: id, links: [{ url: links.content[0].url }] });
  const runEnds = () => until(() => call("scrapewise_get_scraper_load_history", { scraperId: id }), (runs) => runs.content[0].finished);
  const run = await call("scrapewise_run_scraper", { id });
  await runEnds();
  await call("scrapewise_stop_scraper", { id });
  await call("scrapewise_get_scraper_job_errors", { groupId, jobId: run.id });
  await call("get_changes", { scraperId: id });
  await call("set_comparison_settings", { own: { vatRate: 19 }, shops: { [id]: { deliveryFee: 4.95 } }, rates: { USD: 0.9 } });
  const { offers } = await until(() => call("search_offers", { search: "moss" }), (found) => found.offers.length > 1);
  await call("put_my_products", { products: [{ sku: 1, name: "Mug", price: "9.90", cost: null }] });
  await call("send_product_sheet", { text: "SKU;Name;Preis\n2;Jug;19,90", columns: { cost: 0 }, confirm: true });
  const match = await call("add_match", { sku: "1", offerId: offers[0].id });
  await call("decide_match", { id: match.id, state: "MATCHED" });
  await until(() => call("get_my_products", {}), (catalogue) => !catalogue.matching);
  await call("get_matches", { state: "MATCHED" });
  await call("get_comparison", { basis: "NET" });
  const compared = await call("get_comparison_history", { sku: "1" });
  await call("undo_match_decision", { id: match.id });
  await call("set_my_shop", { scraperId: "" });
  await call("remove_my_products", { all: true });
  await call("get_comparison_settings", {});
  await call("get_schedule_cost", { scraperId: id });
  const feed = await call("create_sheet_feed", { scraperId: id });
  await call("get_sheet_feeds", {});
  await call("revoke_sheet_feed", { id: feed.id });
  await call("get_changes_since", {});
  await call("get_offers", { scraperId: id });
  await call("get_price_history", { scraperId: id, url: links.content[0].url });
  await call("set_alerts", { scraperId: id, thresholdPercent: 2.5, direction: "DOWN" });
  await call("set_sync", { scraperId: id });
  await call("get_alerts_and_sync", { scraperId: id });
  await call("accept_broken_run", { scraperId: id }).catch((error) => {
    if (!error.message.includes("not broken")) throw error;
  });
  await call("scrapewise_get_scraper_list", {});
  await call("scrapewise_get_scraper", { id });
  const result = {
    id,
    products: products.totalElements,
    alreadyListed: added.alreadyListed,
    onlyMine: match.onlyInProduct,
    sellers: compared.sellers.length,
    rows: (await call("scrapewise_get_scraper_data_group", { id: groupId })).totalElements,
    balance: (await call("get_wallet", {})).balanceMicros,
    extracted: (await call("extract_urls", { domain: shop })).urls.length,
    mapped: (await call("map_site", { url: shop })).links.length,
    product: (await call("scrape_page", { url: links.content[0].url, formats: ["product"] })).product.name,
  };
  await call("subscribe", { priceMicros: (await call("get_plan", {})).offer.priceMicros });
  await call("cancel_subscription", {});
  result.plan = (await call("resume_subscription", {})).plan;
  await call("learn_field_rule", { scraperId: id, field: "name", examples: [{ url: links.content[0].url, value: result.product }] });
  await call("try_scraper_in_browser", { id });
  await runEnds();
  result.pricedInBrowser = (await call("scrapewise_get_scraper", { id })).browserHint.pricedPages;
  await session.close();
  return { ...result, uncalled: [...uncalled] };
}

console.log(JSON.stringify(await { firecrawl, firecrawlOptions, mcp }[client]()));
