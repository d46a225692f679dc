// The strip that says how loading is going, and what to do when it fails.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {string} words
 * @param {number} [share] How much is done, from 0 to 1, if that is known.
 */
export function showProgress(words, share) {
  const bar = byId("notice-bar");
  if (share === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share));
  if (byId("notice").dataset.state !== "failed") setNotice("working", words);
}

export function hideProgress() {
  if (byId("notice").dataset.state === "working") setNotice("", "");
}

/**
 * Shows a problem, and resolves when the student presses its button.
 * @param {string} words
 * @returns {Promise<void>}
 */
export function showFailure(words, button = "Try again") {
  setNotice("failed", words);
  byId("notice-button").textContent = button;
  return new Promise((resolve) => {
    const pressed = () => resolve(setNotice("", ""));
    byId("notice-button").addEventListener("click", pressed, { once: true });
  });
}

/**
 * @param {string} state
 * @param {string} words
 */
function setNotice(state, words) {
  byId("notice").dataset.state = state;
  if (byId("notice-words").textContent !== words) byId("notice-words").textContent = words;
}
