// Shows the screen that the address names, sends its forms to Python, and shows what comes back.
import { wakeFigures } from "./figures.js";
import { byId, showFailure } from "./notice.js";
import { gunzipped, keepOffline, loadPacks, manifest } from "./packs.js";
import { deviceKeeper, LINE_PREFIX, lmsKeeper, remember, stored } from "./progress.js";
import { askPython, startPython } from "./python.js";
import { answerBoxes, helpTyping, restoreHomework } from "./typing.js";

const lms = manifest.form === "scorm" ? lmsKeeper() : undefined;
const keeper = lms ?? deviceKeeper();
if (manifest.form === "scorm" && !lms) {
  showFailure("Your course site is not recording this. For a score, open it from there.", "OK");
}
const BEGUN_PREFIX = `lsq-tutor begun ${location.pathname}`;
// Counts the screens shown, so that an answer for one that has been left is not put in another.
let showing = 0;
let previewing = false;

const route = () => (location.hash.startsWith("#/") ? location.hash : "#/");

/**
 * Asks Python about the screen that is showing, and saves whatever that adds to the journal.
 * @param {string} action
 * @param {() => object} [details]
 */
async function ask(action, details = () => ({})) {
  const asked = showing;
  const answer = await askPython(() => (asked === showing ? { action, ...details() } : undefined));
  if (answer.lines?.length) keeper.write(answer.lines, answer.standing);
  if (answer.trouble) showFailure(answer.trouble, "OK");
  if (answer.bug) {
    console.error(answer.bug);
    showFailure("The tutor met a fault of its own, which is not held against you.", "OK");
  }
  return asked === showing ? answer : {};
}

/**
 * Shows the screen as it was built, and then Python's version if progress has changed it.
 * @param {boolean} [first] Whether the page has only just loaded.
 */
async function open(first = false) {
  const [shown, main] = [++showing, byId("main")];
  const name = Object.keys(manifest.packs).find((each) => each === route().replace(/\?.*/, ""));
  if (!first || name !== "#/") {
    main.dataset.state = "fetching";
    const html = await gunzipped((await loadPacks([name ?? "#/missing"]))[0]).text();
    if (shown !== showing) return;
    main.innerHTML = html;
    scrollTo(0, 0);
  }
  const begun = lms
    ? lms.read().state || main.querySelector("#variants")
    : route().includes("?") || BEGUN_PREFIX + route() in stored();
  main.dataset.state = begun ? "resuming" : "built";
  arrive(first);
  const answer = await ask("open", () => ({ route: route(), saved: keeper.read() }));
  if (shown !== showing) return;
  if (answer.route) history.replaceState(null, "", answer.route);
  main.dataset.state = "live";
  if (answer.replace) {
    replace(answer.replace);
    if (answer.replace.main) {
      // What was typed into the screen as it was built was not an answer to this one.
      showing++;
      arrive(first);
      const steps = document.querySelectorAll("#log h2");
      if (document.querySelector("#log .signed")) {
        steps[steps.length - 1]?.scrollIntoView({ behavior: "instant" });
      }
    }
  }
  ask("prepare");
}

/** @param {boolean} first */
function arrive(first) {
  const heading = document.querySelector("h1");
  document.title = [heading?.textContent, "lsq-tutor"].filter(Boolean).join(" · ");
  const section = byId("main").firstElementChild?.getAttribute("data-section");
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
  if (!first) byId("main").focus({ preventScroll: true });
  restoreHomework();
  enliven();
}

/** Wakes the figures, and lets the keyboard reach whatever has to be scrolled sideways. */
function enliven() {
  wakeFigures();
  for (const box of document.querySelectorAll(".table, .working, .signed, .keys, #log p, pre")) {
    const overflows = () => box.scrollWidth > box.clientWidth + 1;
    if (overflows()) box.classList.add("tight");
    if (overflows()) box.setAttribute("tabindex", "0");
  }
}

/** @param {Record<string, string>} [parts] */
function replace(parts = {}) {
  for (const [id, html] of Object.entries(parts)) {
    const element = document.getElementById(id);
    if (element) element.innerHTML = html;
  }
  if (!("preview" in parts)) enliven();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
function fieldsOf(form, button) {
  const data = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) data.set(button.name, button.value);
  return { fields: Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key)])) };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function submit(form, button) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const fields = fieldsOf(form, button);
  const answer = await ask(form.dataset.action ?? "", () => fields);
  form.ariaBusy = null;
  if (answer.reopen) return reopen();
  if (answer.download) save(...answer.download);
  if (answer.page === undefined) {
    replace(answer.replace);
    document.getElementById("result")?.focus({ preventScroll: true });
    return document.getElementById("result")?.scrollIntoView();
  }
  if (!lms) remember(BEGUN_PREFIX + route(), "");
  advance(answer);
  ask("prepare");
}

/**
 * Adds a reply to the lesson, and brings into view as much of it as will fit with the prompt.
 * @param {import("./python.js").Answer} reply
 */
function advance(reply) {
  const log = byId("log");
  const before = log.lastElementChild;
  log.insertAdjacentHTML("beforeend", `${reply.feedback}${reply.page}`);
  const fresh = before?.nextElementSibling ?? byId("prompt");
  replace(reply.replace);
  const next = /** @type {HTMLElement | null} */ (byId("prompt").querySelector("[data-first]"));
  // A phone's keyboard would cover a new page before it had been read.
  if (reply.page && matchMedia("(pointer: coarse)").matches) {
    byId("prompt").focus({ preventScroll: true });
  } else {
    next?.focus({ preventScroll: true });
    if (next instanceof HTMLInputElement) next.select();
  }
  const room = visualViewport?.height ?? innerHeight;
  const toEnd = byId("prompt").getBoundingClientRect().bottom + 24 - room;
  const toStart = fresh.getBoundingClientRect().top - 72;
  scrollBy({ top: Math.max(0, Math.min(toEnd, toStart)) });
}

/** Opens the screen again from the saved progress, keeping what is typed if the prompt is too. */
async function reopen() {
  const question = () => byId("main").querySelector("form")?.dataset.question;
  const [before, typed] = [question(), answerBoxes().map((box) => box.value)];
  await open();
  answerBoxes().forEach((box, index) => {
    if (question() === before) box.value = typed[index] ?? "";
  });
}

/** @param {HTMLFormElement} form */
async function preview(form) {
  if (previewing) return;
  previewing = true;
  const answer = await ask("preview", () => {
    previewing = false;
    return fieldsOf(form);
  });
  previewing = false;
  if (form.isConnected) replace(answer.replace);
}

/**
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @param {HTMLButtonElement} button */
async function keepEverything(button) {
  const everything = Object.keys(manifest.packs);
  await loadPacks(everything);
  await keepOffline(everything);
  button.textContent = "Saved: all of it now works offline";
}

async function loadFont() {
  const bytes = await (await loadPacks(["font"]))[0].arrayBuffer();
  document.fonts.add(await new FontFace("STIX Two Math", bytes).load());
  enliven();
}

function listen() {
  addEventListener("hashchange", () => open());
  addEventListener("resize", enliven);
  addEventListener("storage", async ({ key }) => {
    if (lms || !key?.startsWith(LINE_PREFIX)) return;
    const answer = await ask("sync", () => ({ saved: keeper.read() }));
    if (answer.reopen) reopen();
    else replace(answer.replace);
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.target), event.submitter);
  });
  addEventListener("input", (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (box.form?.querySelector("#preview")) preview(box.form);
  });
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("button");
    if (target.closest("a")?.href === location.href) open();
    if (!target.closest(".more")) document.querySelector(".more")?.removeAttribute("open");
    if (button?.id === "keep") keepEverything(button);
    if (button?.id === "skip-to-main") byId("main").focus();
  });
  addEventListener("moved", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    const box = document.querySelector("#prompt input[data-follows-figure]");
    const isEarlier = /** @type {Element} */ (event.target).closest("#log > :has(~ h2)");
    if (!isEarlier && box instanceof HTMLInputElement && box.form) {
      box.value = detail;
      preview(box.form);
    }
  });
}

listen();
helpTyping();
loadFont();
const ready = startPython();
open(true);
if (manifest.form === "folder" && "serviceWorker" in navigator) {
  document.body.classList.add("can-keep");
  ready.then(() => keepOffline(manifest.spare)).catch(console.warn);
}
