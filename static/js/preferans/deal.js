// The deal form, step by step. Taps need no network; only the preview asks the site.
import { restore } from "../kept_form.js";

const TRICKS = 10;
const TALON = 2;
const form = () => document.getElementById("deal");
const all = (selector) => [...form().querySelectorAll(selector)];
const chosen = (name) => form().querySelector(`[name="${name}"]:checked`);
const names = () => all(".deal-seats span").map((span) => span.textContent);
const isStarted = () => Boolean(chosen("who"));
let previewing = null;

function step(name, shown) {
  for (const part of all(`[data-step="${name}"]`)) part.hidden = !shown;
}

function allow(input, allowed) {
  input.disabled = !allowed;
  if (!allowed) input.checked = false;
}

/** Who has which part in this deal. */
function cast() {
  const count = names().length;
  const dealer = Number(chosen("dealer")?.value ?? form().dataset.dealer);
  const idle = count === 4 ? dealer : null;
  for (const input of all(".deal-seats input")) {
    allow(input, Number(input.value) !== idle);
    input.parentElement.hidden = input.disabled;
  }
  const who = chosen("who")?.value;
  const declarer = /^\d$/.test(who) ? Number(who) : null;
  const [first, second] = [1, 2, 3].slice(0, count - 1).map((turn) => (declarer + turn) % count).filter((seat) => seat !== idle);
  return { count, idle, who, declarer, roles: { first, second, dealer } };
}

/** Shows the choices up to the tricks. Gives the seats whose tricks count, or null while that is unknown. */
function showCalls({ count, idle, who, declarer, roles }) {
  const bid = declarer === null ? null : chosen("bid")?.value;
  const isContract = Boolean(bid) && bid !== "misere";
  step("bid", declarer !== null);
  step("defence", isContract);
  step("manual", who === "manual");
  for (const label of all("[data-role]")) label.textContent = names()[roles[label.dataset.role]];
  for (const input of all('[name="defence"]')) {
    allow(input, isContract && input.dataset.levels.split(" ").includes(bid));
    input.parentElement.hidden = input.disabled;
  }
  const defence = chosen("defence");
  step("talon", Boolean(defence) && defence.value !== "conceded");

  if (who === "manual") return [];
  if (who === "allpass") {
    const holders = [...Array(count).keys()].filter((seat) => seat !== idle);
    return idle === null || "closedTalon" in form().dataset ? holders : [idle, ...holders];
  }
  if (bid === "misere") return [declarer];
  if (!defence) return null;
  const whisters = defence.dataset.whisters.split(" ").map((role) => roles[role]).filter((seat) => seat !== undefined);
  return whisters.length ? [declarer, ...whisters] : [];
}

/** Asks for one count after another, and fills in the last. Says whether all are known. */
function showTricks(seats, { count, idle, who }) {
  // In an all-pass of two the dummy takes the rest.
  const filled = seats.length > 1 && !(who === "allpass" && count === 2) ? seats.at(-1) : null;
  const asked = seats.filter((seat) => seat !== filled);
  const rest = form().querySelector("[data-rest]");
  for (const row of all("[data-tricks]")) {
    if (asked.includes(Number(row.dataset.tricks))) continue;
    row.hidden = true;
    for (const input of row.querySelectorAll("input")) allow(input, false);
  }
  let [left, known, before] = [TRICKS, true, rest];
  const rows = asked.map((seat) => form().querySelector(`[data-tricks="${seat}"]`));
  for (const row of rows.slice().reverse()) {
    if (row.nextElementSibling !== before) before.before(row);
    before = row;
  }
  for (const row of rows) {
    const isTalon = who === "allpass" && Number(row.dataset.tricks) === idle;
    row.querySelector("[data-talon]").hidden = !isTalon;
    for (const input of row.querySelectorAll("input")) {
      allow(input, Number(input.value) <= Math.min(left, isTalon ? TALON : TRICKS));
      input.parentElement.hidden = isTalon && Number(input.value) > TALON;
    }
    if (known && !left) row.querySelector("input").checked = true;
    const taken = row.querySelector(":checked");
    row.hidden = !known;
    left -= Number(taken?.value ?? 0);
    known &&= Boolean(taken);
  }
  rest.hidden = !known || filled === null;
  rest.textContent = `${rest.dataset.rest.replace("{name}", () => names()[filled])} — ${left}`;
  return known;
}

async function preview(isComplete, follows) {
  const place = form().querySelector("[data-preview]");
  previewing?.abort();
  place.replaceChildren();
  if (!isComplete) return;
  previewing = new AbortController();
  const taps = new URLSearchParams(new FormData(form()));
  taps.delete("csrfmiddlewaretoken");
  try {
    const response = await fetch(`${place.dataset.preview}?${taps}`, { signal: previewing.signal });
    if (response.ok) place.innerHTML = await response.text();
    if (follows) reveal();
  } catch {
    // Without the network there is no preview, but the deal can still be sent.
  }
}

function reveal() {
  const below = form().getBoundingClientRect().bottom - innerHeight;
  if (below > 0) scrollBy({ top: below, behavior: "instant" });
}

function update(follows = false) {
  const deal = cast();
  const seats = showCalls(deal);
  const known = showTricks(seats ?? [], deal);
  const { amount, reason } = form().elements;
  const isComplete = deal.who === "manual" ? Boolean(amount.value.trim() && reason.value.trim()) : known && seats !== null;
  step("save", isStarted() || Boolean(form().querySelector("[data-problem]")));
  form().querySelector(".primary").disabled = !isComplete;
  for (const button of all("[data-clear]")) button.hidden = false;
  if (follows) reveal();
  preview(isComplete, follows);
}

/** An untouched form moves on with the table. A started one stays as it is, with a warning. */
export function follow({ position, dealer }) {
  const { seen } = form().elements;
  const overtaken = seen.value !== position;
  form().querySelector("[data-overtaken]").hidden = !(overtaken && isStarted() && !("refused" in form().dataset));
  if (isStarted()) return;
  seen.value = position;
  form().dataset.dealer = dealer;
  update();
}

function clear() {
  for (const input of all('[type="radio"]')) input.checked = false;
  for (const input of all('[type="text"]')) input.value = "";
  for (const notice of all("[data-problem], [data-restored], [data-failed]")) notice.hidden = true;
  // The old token may have reached the site unanswered.
  form().elements.token.value = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  const table = document.getElementById("table-state");
  if (table) follow(table.dataset);
  form().dispatchEvent(new Event("change", { bubbles: true }));
}

// In the capturing phase, so that kept_form.js keeps the form as this leaves it.
document.addEventListener("change", ({ target }) => {
  if (!target.closest("#deal") || target.type === "text") return;
  if (target.name === "who") for (const input of all("[data-tricks] input")) input.checked = false;
  update(target.type === "radio");
}, { capture: true });
document.addEventListener("input", ({ target }) => target.matches('#deal [type="text"]') && update());
document.addEventListener("click", ({ target }) => target.closest("#deal [data-clear]") && clear());
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "deal" && update(true));

if (restore()) {
  // The taps were made for the dealer of that moment.
  form().dataset.dealer = form().elements.seen.value.split(":")[1] ?? form().dataset.dealer;
  form().querySelector("[data-restored]").hidden = !isStarted();
}
update();
