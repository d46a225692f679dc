// The figures that can be dragged. This draws; every number and fitted line comes from Python.
// A position is [across, up], each from 0 to 1.
import { askPython } from "./python.js";

const NUDGES = /** @type {Record<string, number[]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
});
// A line has a handle at each end, and this one for the whole of it.
const WHOLE_LINE = 2;
const GLIDE_MS = matchMedia("(prefers-reduced-motion)").matches ? 1 : 450;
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
  /** @type {{moves: string, points: number[][], ends: number[], handles: number[][], held: number}} */
  const scene = JSON.parse(figure.dataset.scene ?? "");
  const [field, knobs, movesLine] = [all(".field")[0], all(".handle"), scene.moves === "line"];
  let { ends, handles, held } = scene;
  let [asking, moves] = [false, 0];

  const heightAt = (/** @type {number} */ across) => ends[0] + (ends[1] - ends[0]) * across;

  function draw() {
    if (movesLine) handles = handles.map(([across]) => [across, heightAt(across)]);
    knobs.forEach((knob, index) => {
      knob.style.left = percent(handles[index][0]);
      knob.style.bottom = percent(clamped(handles[index][1]));
      knob.classList.toggle("held", index === held);
    });
    for (const line of all("polyline:not(.before)")) {
      line.setAttribute("points", ends.length ? `0,${-ends[0]} 1,${-ends[1]}` : "");
    }
    all(".miss").forEach((box, index) => {
      const [across, up] = (movesLine ? scene.points : handles)[index];
      const miss = up - heightAt(across) || 0;
      box.style.left = percent(across);
      box.style.bottom = percent(Math.min(up, up - miss));
      box.style.height = percent(Math.abs(miss));
      box.classList.toggle("leftward", miss > 0 === ends[1] >= ends[0]);
    });
  }

  /**
   * Slides the line to these ends, unless the student takes hold of it first.
   * @param {number[]} goal
   */
  function glide(goal) {
    const [from, start, own] = [ends, performance.now(), ++moves];
    requestAnimationFrame(function step() {
      if (own !== moves) return;
      const done = 1 - (1 - clamped((performance.now() - start) / GLIDE_MS)) ** 3;
      ends = from.map((end, index) => end + (goal[index] - end) * done);
      draw();
      if (done < 1) requestAnimationFrame(step);
    });
  }

  /**
   * Shows Python's readings of the latest position, or of the line that `wanted` names.
   * @param {{best?: true, ends?: number[]}} [wanted]
   */
  async function measure(wanted) {
    if (asking && !wanted) return;
    asking = true;
    figure.classList.add("stale");
    const before = moves;
    const { figure: reading } = await askPython(() => {
      asking = false;
      return { action: "figure", scene, ends, handles, held, ...wanted };
    });
    if (!reading) return;
    all(".readout")[0].innerHTML = reading.readout;
    figure.classList.toggle("stale", asking);
    if (!movesLine) ends = reading.ends;
    else if (wanted && before === moves) glide(reading.ends);
    draw();
    if (reading.typed) {
      figure.dispatchEvent(new CustomEvent("moved", { bubbles: true, detail: reading.typed }));
    }
  }

  /**
   * @param {number[][]} from Where the handles were.
   * @param {number[]} by How far the one that is held has gone.
   */
  function move(from, [right, up]) {
    moves++;
    figure.classList.add("touched");
    if (movesLine) {
      const whole = held === WHOLE_LINE;
      const height = whole ? from[held][1] : clamped(from[held][1]);
      const rise = clamped(height + up) - from[held][1];
      const [[x0, y0], [x1, y1]] = from.map(([x, y], i) => [x, whole || i === held ? y + rise : y]);
      ends = [0, 1].map((across) => y0 + ((y1 - y0) * (across - x0)) / (x1 - x0));
    } else {
      handles = from.map((at, i) => (i === held ? [at[0] + right, at[1] + up].map(clamped) : at));
    }
    draw();
    measure();
  }

  field.addEventListener("pointerdown", (down) => {
    const target = /** @type {Element} */ (down.target);
    if (!target.matches(".handle, .grip")) return;
    const [from, box] = [handles, field.getBoundingClientRect()];
    // Handles overlap on a small screen, and the nearest is the one that is meant.
    const distances = from.map(([across, up]) =>
      Math.hypot(
        box.left + across * box.width - down.clientX,
        box.bottom - clamped(up) * box.height - down.clientY,
      ),
    );
    held = target.matches(".grip") ? WHOLE_LINE : distances.indexOf(Math.min(...distances));
    field.setPointerCapture(down.pointerId);
    field.onpointermove = ({ clientX, clientY }) =>
      move(from, [(clientX - down.clientX) / box.width, (down.clientY - clientY) / box.height]);
    move(from, [0, 0]);
  });
  field.addEventListener("lostpointercapture", ({ target }) => {
    if (target !== field) return;
    field.onpointermove = null;
    measure({});
  });
  field.addEventListener("keydown", (event) => {
    const step = NUDGES[event.key]?.map((way) => way * (event.shiftKey ? 0.1 : 0.01));
    if (!step) return;
    event.preventDefault();
    held = knobs.indexOf(/** @type {HTMLElement} */ (event.target));
    move(handles, step);
  });
  all(".best")[0]?.addEventListener("click", () => measure({ best: true }));
  all(".reset")[0].addEventListener("click", () => {
    ({ handles, held } = scene);
    measure({ ends: scene.ends });
  });
  draw();
}
