// Where progress is kept: on this device, or by the LMS that launched the page.
import { showFailure } from "./notice.js";

/**
 * @typedef {{state: string, percent: number, complete: boolean}} Standing
 * @typedef {{lines?: string[], state?: string, student?: string}} Saved
 * @typedef {object} Keeper
 * @property {() => Saved} read
 * @property {(lines: string[], standing?: Standing) => void} write
 * @typedef {Record<string, (...words: string[]) => string>} ScormApi
 */

export const LINE_PREFIX = "lsq-tutor line ";

/**
 * Each line of the journal has a key of its own, so that two tabs never overwrite each other.
 * @returns {Keeper}
 */
export function deviceKeeper() {
  /** @type {Record<string, string>} */
  const unsaved = {};
  const everything = () => ({ ...stored(), ...unsaved });
  const keys = (/** @type {object} */ all) =>
    Object.keys(all)
      .filter((key) => key.startsWith(LINE_PREFIX))
      .sort();
  return {
    read() {
      const all = everything();
      return { lines: keys(all).map((key) => all[key]) };
    },
    write(lines) {
      const last = Number.parseInt(keys(everything()).at(-1)?.slice(LINE_PREFIX.length) ?? "0", 10);
      lines.forEach((line, index) => {
        const key = `${LINE_PREFIX}${String(last + index + 1).padStart(8, "0")} ${Math.random()}`;
        if (remember(key, line)) return;
        if (!Object.keys(unsaved).length) {
          showFailure("This browser is not saving your progress. Finish in one go.", "OK");
        }
        unsaved[key] = line;
      });
    },
  };
}

/**
 * Nothing is kept on the device, which the next student may use.
 * @returns {Keeper | undefined}
 */
export function lmsKeeper() {
  const api = scormApi(window) ?? (window.top?.opener && scormApi(window.top.opener));
  if (!api || String(api.LMSInitialize("")) !== "true") return undefined;
  const get = (/** @type {string} */ name) => String(api.LMSGetValue(`cmi.${name}`));
  const set = (/** @type {string} */ name, /** @type {string} */ value) =>
    String(api.LMSSetValue(`cmi.${name}`, value)) === "true";
  const saved = {
    state: get("suspend_data"),
    student: get("core.student_id"),
  };
  if (get("core.lesson_status") === "not attempted") set("core.lesson_status", "incomplete");
  set("core.exit", "suspend");
  addEventListener("pagehide", () => api.LMSFinish(""));
  /** @param {Standing} standing */
  const commit = ({ state, percent, complete }) => {
    const done = [
      set("suspend_data", state),
      set("core.score.min", "0"),
      set("core.score.max", "100"),
      set("core.score.raw", String(percent)),
      !complete || set("core.lesson_status", "completed"),
      String(api.LMSCommit("")) === "true",
    ];
    if (done.every(Boolean)) return;
    const trouble = "Your course site did not save that answer. Check your connection.";
    showFailure(trouble).then(() => latest && commit(latest));
  };
  /** @type {Standing | undefined} */
  let latest;
  return {
    read: () => saved,
    write(_, standing) {
      latest = standing ?? latest;
      if (standing) commit(standing);
    },
  };
}

/** @returns {Record<string, string>} */
export function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

/**
 * Whether it could be stored: storage may be full, or forbidden.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Window & {API?: ScormApi}} frame
 * @returns {ScormApi | undefined}
 */
function scormApi(frame) {
  try {
    if (frame.API) return frame.API;
  } catch {
    // A frame from another origin cannot be asked, but its parent may be.
  }
  return frame.parent === frame ? undefined : scormApi(frame.parent);
}
