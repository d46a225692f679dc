// What makes the page's boxes easier to fill in. None of it needs Python.
import { byId } from "./notice.js";
import { remember, stored } from "./progress.js";

const HOMEWORK = "lsq-tutor homework";

export const answerBoxes = () =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#prompt [name=entry]")]);

/** Puts back what was last in the homework form, if that is showing. */
export function restoreHomework() {
  if (document.forms.namedItem("homework")) fillHomework(stored()[HOMEWORK] ?? "{}");
}

/** @param {string} values JSON, by the boxes' names. The others are emptied. */
function fillHomework(values) {
  const form = /** @type {HTMLFormElement} */ (byId("homework"));
  form.reset();
  for (const [name, value] of Object.entries(JSON.parse(values))) {
    if (form[name]) form[name].value = value;
  }
  for (const fold of form.querySelectorAll("details")) {
    fold.open = [...fold.querySelectorAll("input, textarea, .options select")].some(
      (box) => /** @type {HTMLInputElement} */ (box).value,
    );
  }
  byId("result").replaceChildren();
  remember(HOMEWORK, values);
}

/** @param {HTMLInputElement} search */
function filter(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const item of /** @type {HTMLElement[]} */ ([...byId("terms").children])) {
    const named = item.dataset.words?.toLowerCase().includes(wanted);
    item.hidden = !(named || item.textContent?.toLowerCase().includes(wanted));
    item.style.order = named ? "-1" : "";
  }
}

export function helpTyping() {
  addEventListener("input", (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (box.type === "search") filter(box);
    if (box.form?.id === "homework") {
      remember(HOMEWORK, JSON.stringify(Object.fromEntries(new FormData(box.form))));
    }
  });
  addEventListener("click", (event) => {
    const values = /** @type {HTMLElement} */ (event.target).dataset.fills;
    if (values) fillHomework(values);
  });
  // On mousedown, so that the box keeps the focus and a phone keeps its keyboard.
  addEventListener("mousedown", (event) => {
    const key = /** @type {Element} */ (event.target).closest(".keys button");
    if (!key) return;
    event.preventDefault();
    const box = answerBoxes().find((each) => each.matches(":focus")) ?? answerBoxes()[0];
    box.focus();
    box.setRangeText(key.textContent ?? "", box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  // A column or a row from a spreadsheet fills a cell with each of its values.
  addEventListener("paste", (event) => {
    const pasted = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? "";
    const [values, boxes] = [pasted.trim().split(/\r?\n|\t/), answerBoxes()];
    if (values.length < 2 || values.length !== boxes.length) return;
    if (!boxes.some((box) => box === event.target)) return;
    event.preventDefault();
    for (const [index, box] of boxes.entries()) box.value = values[index];
  });
  addEventListener("keydown", (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!sends || box.name !== "entry") return;
    event.preventDefault();
    const empty = box.value && answerBoxes().find((other) => !other.value);
    if (empty) empty.focus();
    else box.form?.requestSubmit();
  });
}
