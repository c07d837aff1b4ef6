// A `form[data-keep]` loses nothing: what is typed stays on the device until the server has taken it,
// and a send that got no answer is repeated. The form's token makes the repeat harmless.

const RETRY_MS = 3000;
const KEPT_MS = 7 * 24 * 3600 * 1000;
const form = () => document.querySelector("form[data-keep]");
const storageKey = `kept:${form().dataset.keep}:${location.pathname}`;
let retry = null;
let saved = false;

const fields = () => [...new FormData(form())].filter(([name]) => name !== "csrfmiddlewaretoken");
const content = (pairs) => JSON.stringify(pairs.filter(([name]) => !["token", "version"].includes(name)));
const show = (notice, shown) => (form().querySelector(`[data-${notice}]`).hidden = !shown);
const showWait = (cause) => ["unsent", "unavailable"].forEach((notice) => show(notice, notice === cause));

// Storage may be full or forbidden; the form must work all the same.
function inStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

function keep(sent = false) {
  if (!saved) inStorage((storage) => storage.setItem(storageKey, JSON.stringify({ fields: fields(), sent, at: Date.now() })));
}

function forget() {
  saved = true;
  inStorage((storage) => storage.removeItem(storageKey));
}

/** Put back what was typed and never saved. Says whether there was any. */
export function restore() {
  const kept = inStorage((storage) => JSON.parse(storage.getItem(storageKey)));
  if (!kept || "refused" in form().dataset) return false;
  const values = new URLSearchParams(kept.fields);
  const wasNew = !values.get("version");
  const arrived = kept.sent && wasNew && form().dataset.saved.split(" ").includes(values.get("token"));
  if (arrived || Date.now() - kept.at > KEPT_MS || content(kept.fields) === content(fields())) {
    inStorage((storage) => storage.removeItem(storageKey));
    return false;
  }
  for (const field of form().querySelectorAll("input[name], select, textarea")) {
    if (["radio", "checkbox"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
  show("restored", true);
  return true;
}

const isOurs = (event) => event.detail.requestConfig?.elt.matches("form[data-keep]");

for (const name of ["input", "change"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.closest("form[data-keep]")) return;
    keep();
    // A half-made correction must not be sent by itself.
    clearTimeout(retry);
    showWait(null);
  });
}
document.addEventListener("click", ({ target }) => target.closest("[data-forget]") && forget());

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isOurs(event)) return;
  clearTimeout(retry);
  keep(true);
  form().setAttribute("aria-busy", "true");
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!isOurs(event)) return;
  const header = (name) => event.detail.xhr.getResponseHeader(name);
  if (header("HX-Redirect")) return forget();
  // 502 and 504 are a proxy's word for a site that does not answer.
  const cause = { 502: "unsent", 503: "unavailable", 504: "unsent" }[event.detail.xhr.status];
  if (cause) return sendLater(event, cause);
  form().removeAttribute("aria-busy");
  showWait(null);
  show("failed", !header("HX-Reswap"));
  keep();
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => isOurs(event) && sendLater(event, "unsent"));
}

function sendLater(event, cause) {
  const button = event.detail.requestConfig.triggeringEvent.submitter;
  form().removeAttribute("aria-busy");
  show("failed", false);
  showWait(cause);
  retry = setTimeout(() => form().requestSubmit(button), RETRY_MS);
}

// "Back" would show a form that is already saved.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
