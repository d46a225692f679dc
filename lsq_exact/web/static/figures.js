// The figures that can be dragged. This draws; every number and fitted line comes from Python.
// A position is [across, up], each from 0 to 1.
import { askPython } from "./python.js";

const NUDGES = /** @type {Record<string, number[]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
});
const clamped = (/** @type {number} */ value) => Math.min(1, Math.max(0, value));
const percent = (/** @type {number} */ share) => `${100 * share}%`;

/** Brings to life each figure that is not alive yet. */
export function wakeFigures() {
  for (const figure of document.querySelectorAll("figure[data-scene]:not(.awake)")) {
    figure.classList.add("awake");
    wake(/** @type {HTMLElement} */ (figure));
  }
}

/** @param {HTMLElement} figure */
function wake(figure) {
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...figure.querySelectorAll(selector)]);
  /** @type {{moves: "line" | "point", points: number[][], ends: number[], handles: number[][]}} */
  const scene = JSON.parse(figure.dataset.scene ?? "");
  const [field, movesLine] = [all(".field")[0], scene.moves === "line"];
  let { ends, handles } = structuredClone(scene);
  let asking = false;

  const heightAt = (/** @type {number} */ across) => ends[0] + (ends[1] - ends[0]) * across;

  function draw() {
    all(".handle").forEach((handle, index) => {
      handle.style.left = percent(handles[index][0]);
      handle.style.bottom = percent(handles[index][1]);
    });
    for (const line of all("polyline")) {
      line.setAttribute("points", ends.length ? `0,${-ends[0]} 1,${-ends[1]}` : "");
    }
    all(".square").forEach((square, index) => {
      const [across, up] = scene.points[index];
      const miss = up - heightAt(across);
      square.style.left = percent(across);
      square.style.bottom = percent(Math.min(up, up - miss));
      square.style.height = percent(Math.abs(miss));
      square.classList.toggle("leftward", miss > 0 === ends[1] >= ends[0]);
    });
  }

  /** @param {number[]} line */
  function moveLineTo(line) {
    ends = line;
    handles = handles.map(([across]) => [across, heightAt(across)]);
  }

  /** One question at a time, always about the latest position. */
  async function measure({ held = -1, best = false }) {
    if (asking && !best) return;
    asking = true;
    const answer = await askPython(() => {
      asking = false;
      return { action: "figure", scene, ends, handles, held, best };
    });
    if (!answer.figure) return;
    all(".readout")[0].innerHTML = answer.figure.readout;
    figure.classList.toggle("stale", asking);
    if (best) moveLineTo(answer.figure.ends);
    else if (!movesLine) ends = answer.figure.ends;
    draw();
    figure.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: answer.figure.typed }));
  }

  /**
   * @param {number} held A handle's index, or -1 for the whole line.
   * @param {number[]} from Where the handles were.
   * @param {number[]} by
   */
  function move(held, from, [right, up]) {
    handles = handles.map((handle, index) => {
      if (held >= 0 && held !== index) return handle;
      const across = movesLine ? handle[0] : clamped(from[2 * index] + right);
      return [across, clamped(from[2 * index + 1] + up)];
    });
    if (movesLine) {
      const [[x0, y0], [x1, y1]] = handles;
      ends = [0, 1].map((across) => y0 + ((y1 - y0) * (across - x0)) / (x1 - x0));
    }
    figure.classList.add("stale");
    draw();
    measure({ held });
  }

  for (const grip of all(".handle, .grip")) {
    const held = all(".handle").indexOf(grip);
    grip.addEventListener("pointerdown", (down) => {
      const [from, box] = [handles.flat(), field.getBoundingClientRect()];
      grip.setPointerCapture(down.pointerId);
      grip.onpointermove = ({ clientX, clientY }) =>
        move(held, from, [
          (clientX - down.clientX) / box.width,
          (down.clientY - clientY) / box.height,
        ]);
    });
    grip.addEventListener("lostpointercapture", () => {
      grip.onpointermove = null;
    });
    grip.addEventListener("keydown", (event) => {
      const nudge = NUDGES[event.key];
      if (!nudge) return;
      event.preventDefault();
      const size = event.shiftKey ? 0.1 : 0.01;
      move(held, handles.flat(), [nudge[0] * size, nudge[1] * size]);
    });
  }
  all(".best")[0]?.addEventListener("click", () => measure({ best: true }));
  all(".reset")[0]?.addEventListener("click", () => {
    ({ ends, handles } = structuredClone(scene));
    move(-1, handles.flat(), [0, 0]);
  });
  draw();
}
