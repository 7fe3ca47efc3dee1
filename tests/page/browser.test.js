// Uses the page as a reader would, in headless Chromium. tools/check-page runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const { HECSCOPE_CLI = "hecscope-cli", CHROMIUM, SCREENSHOTS } = process.env;
const SERVER = "diagnosis/slow-lock-sleep.eventlog.zst";
const PROFILE = "ghc-9.0/prof.eventlog.zst";
const PHONE = { viewport: { width: 375, height: 740 }, deviceScaleFactor: 2, hasTouch: true };

const logs = fileURLToPath(new URL("../logs", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "hecscope-page-"));
const browser = await chromium.launch({ executablePath: CHROMIUM });
/** @type {Map<string, string>} */
const written = new Map();

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string[]} words */
const cli = (...words) => execFileSync(HECSCOPE_CLI, words, { cwd: logs, encoding: "utf8", maxBuffer: 1e8 });

/** Opens a report. Any error or request for another file fails the test.
 * @param {string[]} words @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use */
async function read(words, options, use) {
  const path = written.get(String(words)) ?? join(scratch, `${written.size}.html`);
  if (!written.has(String(words))) cli("report", "-o", path, ...words);
  written.set(String(words), path);

  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const url = pathToFileURL(path).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  if (options.javaScriptEnabled !== false) await page.waitForSelector(".timeline[data-to]");
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/** @param {Page} page @returns {Promise<{ from: number, to: number, length: number }>} */
const viewOf = (page, index = 0) =>
  page.locator(".timeline").nth(index).evaluate(({ dataset }) => {
    const from = Number(dataset.from), to = Number(dataset.to);
    return { from, to, length: Math.round(to - from) };
  });

/** @param {Page} page @param {string} kind */
const laneOf = (page, kind) => page.locator(`#timeline canvas[data-kind="${kind}"]`).first();
/** @param {Page} page */
const pictureOf = (page) =>
  laneOf(page, "activity").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());

test("the timeline zooms and pans by keyboard", () => read([SERVER], {}, async (page) => {
  const whole = await viewOf(page), before = await pictureOf(page);
  await page.locator("#timeline .timeline").press("+");
  const half = await viewOf(page);
  assert.ok(Math.abs(2 * half.length - whole.length) <= 2);
  assert.notEqual(await pictureOf(page), before);
  await page.keyboard.press("ArrowRight");
  assert.ok((await viewOf(page)).from > half.from);
  await page.keyboard.press("0");
  assert.deepEqual(await viewOf(page), whole);
}));

test("the timeline zooms and pans by pointer", () => read([SERVER], {}, async (page) => {
  const whole = await viewOf(page);
  await laneOf(page, "activity").dblclick();
  const near = await viewOf(page);
  assert.ok(near.length < whole.length / 2);
  await page.mouse.down();
  await laneOf(page, "activity").hover({ position: { x: 100, y: 5 } });
  await page.mouse.up();
  assert.ok((await viewOf(page)).from > near.from);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.waitForFunction((length) => {
    const { from, to } = /** @type {HTMLElement} */ (document.querySelector(".timeline")).dataset;
    return Number(to) - Number(from) < 0.9 * length;
  }, near.length);
}));

test("a finding leads to its place, which is sharp up to a point", () => read([SERVER], {}, async (page) => {
  const [finding] = JSON.parse(cli("findings", "--json", SERVER));
  await page.locator(".finding a").first().click();
  const view = await viewOf(page), notice = page.locator("#timeline output");
  assert.ok(view.from <= finding.from_ns && view.to >= finding.to_ns);
  assert.ok(view.length < 2 * (finding.to_ns - finding.from_ns));
  assert.equal(await notice.textContent(), "");
  for (let i = 0; i < 10; i++) await page.locator("#timeline").getByLabel("Zoom in").click();
  assert.match(await notice.innerText(), /no detail finer than [\d.]+ [nµm]s/);
}));

test("a row leads to its pause, which has a tooltip", () => read([SERVER], {}, async (page) => {
  const length = await page.locator("#pauses tbody td").nth(1).innerText();
  await page.locator("#pauses tbody a").first().click();
  const box = await laneOf(page, "pauses").boundingBox();
  await laneOf(page, "pauses").hover({ position: { x: (box?.width ?? 0) / 2, y: (box?.height ?? 0) - 3 } });
  assert.ok((await page.locator(".tooltip").innerText()).includes(length));
}));

test("a table sorts by value, either way", () => read([SERVER], {}, async (page) => {
  const table = page.locator("#threads table").first(), title = table.locator("th", { hasText: "Running" });
  const column = await title.evaluate((cell) => /** @type {HTMLTableCellElement} */ (cell).cellIndex + 1);
  const values = () =>
    table.locator(`td:nth-child(${column})`).evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.value)));
  const ascending = (await values()).sort((a, b) => a - b);
  assert.ok(new Set(ascending).size > 5);
  await title.click();
  assert.deepEqual(await values(), [...ascending].reverse());
  await title.getByRole("button").press("Enter");
  assert.deepEqual(await values(), ascending);
  assert.equal(await title.getAttribute("aria-sort"), "ascending");
}));

test("a box of the flame graph widens", () => read([PROFILE], {}, async (page) => {
  const boxes = page.locator(".flame button");
  const widths = () => boxes.evaluateAll((all) => all.map((box) => box.clientWidth));
  const before = await widths(), index = before.findIndex((width) => width > 20 && width < before[0] / 2);
  await boxes.nth(index).click();
  assert.equal((await widths())[index], before[0]);
  await boxes.first().press("Enter");
  assert.deepEqual(await widths(), before);
}));

test("the runs of a comparison zoom together", () =>
  read([SERVER, "diagnosis/slow-lock-sleep-fixed.eventlog.zst"], {}, async (page) => {
    assert.match(await page.locator("#changes").innerText(), /GET \/item/);
    await page.getByRole("button", { name: "Change" }).click();
    const column = await page.locator("#changes th[aria-sort]")
      .evaluate((cell) => /** @type {HTMLTableCellElement} */ (cell).cellIndex);
    const texts = await page.locator("#changes table").last().locator(`td:nth-child(${column + 1})`).allInnerTexts();
    const changes = texts.map((text) => parseFloat(text.replaceAll(",", ""))).filter(Number.isFinite);
    assert.ok(changes.length > 5);
    assert.deepEqual(changes, [...changes].sort((a, b) => b - a));

    const whole = await viewOf(page, 1);
    await page.locator(".finding a").first().click();
    assert.deepEqual(await viewOf(page, 1), await viewOf(page, 0));
    assert.ok((await viewOf(page, 1)).length < whole.length);
  }));

test("findings and tables read without scripts", () => read([SERVER], { javaScriptEnabled: false }, async (page) => {
  assert.match(await page.locator("#findings").innerText(), /behind “GET \/reload”/);
  assert.equal(await page.locator("#paths article").count(), 5);
  assert.ok(await page.locator("#spans tbody tr").first().isVisible());
  assert.match(await page.locator("#timeline").innerText(), /needs scripts/);
}));

test("text from a log stays text", async () => {
  const path = join(scratch, "<img src=a>.eventlog");
  const log = execFileSync("zstd", ["-dc", SERVER], { cwd: logs, encoding: "latin1", maxBuffer: 1e8 });
  const renamed = log.replaceAll("GET /reload", "</script><u").replaceAll("Warp HTTP/1.1", "\"><img src=a>");
  writeFileSync(path, renamed, "latin1");
  await read([path], {}, async (page) => {
    assert.equal(await page.locator("img, u").count(), 0);
    assert.equal(await page.title(), "<img src=a>.eventlog");
    assert.ok((await page.locator("#findings").innerText()).includes("“</script><u”"));
  });
});

test("it follows the reader's colours, and prints in light ones", () => read([SERVER], {}, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  const light = await background(), picture = await pictureOf(page);
  await page.emulateMedia({ colorScheme: "dark" }).then(frame);
  assert.notEqual(await background(), light);
  assert.notEqual(await pictureOf(page), picture);
  await page.pdf({ path: join(SCREENSHOTS ?? scratch, "server.pdf") });
  assert.ok(readFileSync(join(SCREENSHOTS ?? scratch, "server.pdf")).length > 10000);
  await page.emulateMedia({ media: "print" });
  assert.equal(await background(), light);
}));

for (const [name, log] of Object.entries({ server: SERVER, profile: PROFILE }))
  for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE }))
    test(`the ${name} fits the width of a ${device}`, () => read([log], options, async (page) => {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      for (const colorScheme of SCREENSHOTS ? /** @type {const} */ (["light", "dark"]) : []) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `${SCREENSHOTS}/${name}-${device}-${colorScheme}.png`, fullPage: true });
      }
    }));
