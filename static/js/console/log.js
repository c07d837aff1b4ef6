// A game's moves: kept on this device first, then sent in order until the server has them.
// Ids make a repeated batch harmless. The server decides, and names in `problem` whatever it left out.

const TIMEOUT_MS = 8000;
const RETRY_MS = 2000;
// How soon an idle device learns that another has the pen.
const IDLE_MS = 15000;
const KEPT_MS = 7 * 24 * 3600 * 1000;
const PREFIX = "log:";

// Not randomUUID, which needs a secure context.
const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// Storage may be full or forbidden; the game must go on all the same.
function inStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

const read = (key) => inStorage((storage) => JSON.parse(storage.getItem(key)));
const startsWith = (moves, start) => start.every(({ id }, index) => moves[index]?.id === id);

function forgetOldGames() {
  for (const key of inStorage(Object.keys) ?? []) {
    const kept = key.startsWith(PREFIX) && read(key);
    if (kept && kept.saved === kept.moves.length && Date.now() - kept.at > KEPT_MS) localStorage.removeItem(key);
  }
}

/** What this device goes on from: its own copy if that has moves which the page lacks, else the page's. */
function resume(kept, moves) {
  const fresh = { moves: [...moves], saved: moves.length };
  if (!kept) return { ...fresh, device: newId(), take: true, notice: "" };
  if (startsWith(moves, kept.moves)) {
    // Coming back with nothing unsaved to a game that went on elsewhere is resuming it here.
    return { ...kept, ...fresh, take: kept.take || moves.length > kept.moves.length };
  }
  return startsWith(kept.moves, moves) ? { ...kept, saved: Math.max(kept.saved, moves.length) } : kept;
}

async function request(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal, cache: "no-store" });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { code: response.status, ...(isJson ? await response.json() : {}) };
  } finally {
    clearTimeout(timer);
  }
}

export function openLog(setup, onChange) {
  const key = PREFIX + setup.key;
  forgetOldGames();
  let kept = resume(read(key), setup.moves);
  let csrf = setup.csrf;
  // What stands between this device and the server, if anything: { status, problem }.
  let trouble = null;
  let isKept = true;
  let busy = false;
  let timer;
  const waiting = [];

  const log = {
    get moves() {
      return kept.moves;
    },
    get unsaved() {
      return kept.moves.length - kept.saved;
    },
    get status() {
      if (trouble) return trouble.status === "closed" ? "refused" : trouble.status;
      return kept.notice ? "refused" : log.unsaved ? "sending" : "saved";
    },
    get problem() {
      return trouble?.problem || kept.notice || (!isKept && log.unsaved ? setup.log_words.no_storage : "");
    },
    /** Says whether the move was taken: not while another device has the pen, nor after the game. */
    add(move) {
      if (["taken_over", "closed"].includes(trouble?.status)) return false;
      kept = { ...kept, notice: "", moves: [...kept.moves, { ...move, id: newId(), seq: kept.moves.length + 1 }] };
      changed();
      send();
      return true;
    },
    takeOver() {
      kept.take = true;
      keep();
      return send();
    },
    /** Resolves once the server has every move. */
    flushed: () => (log.unsaved ? new Promise((resolve) => waiting.push(resolve)) : Promise.resolve()),
  };

  function keep() {
    const text = JSON.stringify({ ...kept, at: Date.now() });
    isKept = inStorage((storage) => (storage.setItem(key, text), true));
  }

  function tell() {
    onChange(log);
    if (!log.unsaved) for (const resolve of waiting.splice(0)) resolve();
  }

  function changed() {
    keep();
    tell();
  }

  async function post({ device, take, moves, saved }) {
    const body = JSON.stringify({ key: setup.key, device, take, after: moves[saved - 1]?.id ?? "", moves: moves.slice(saved) });
    const attempt = () => request(setup.sync_url, { method: "POST", body, headers: { "Content-Type": "application/json", "X-CSRFToken": csrf } });
    const answer = await attempt();
    if (answer.code !== 403) return answer;
    csrf = (await request(setup.sync_url)).csrf ?? csrf;
    return attempt();
  }

  function receive(answer, sent) {
    const { status, problem = "", moves } = answer;
    if (!status) {
      trouble = { status: "offline", problem: problem || setup.log_words.failed };
      return;
    }
    if (sent.take && status !== "signed_out") kept.take = false;
    trouble = ["saved", "refused"].includes(status) ? null : { status, problem };
    if (trouble) return;
    if (!moves) {
      if (startsWith(kept.moves, sent.moves)) kept.saved = Math.max(kept.saved, sent.moves.length);
    } else if (kept.moves.at(-1)?.id === sent.moves.at(-1)?.id) {
      // Otherwise moves were made meanwhile: the next answer will account for those too.
      kept = { ...kept, moves, saved: moves.length, notice: problem || kept.notice };
    }
  }

  async function send() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    const sent = { ...kept };
    const outlook = () => JSON.stringify([kept, trouble]);
    const answer = await post(sent).catch(() => null);
    const before = outlook();
    if (answer) receive(answer, sent);
    else if (!trouble || trouble.status === "offline") trouble = { status: "offline" };
    busy = false;
    const isDue = log.unsaved || kept.take;
    const soon = ["offline", "signed_out"].includes(trouble?.status);
    if (trouble?.status !== "closed") timer = setTimeout(send, soon ? RETRY_MS : isDue && !trouble ? 0 : IDLE_MS);
    if (outlook() !== before) changed();
    if (trouble?.status === "closed" && !log.unsaved) inStorage((storage) => storage.removeItem(key));
  }

  // Two tabs are one device, and share one copy.
  addEventListener("storage", (event) => {
    if (event.key !== key || !event.newValue) return;
    kept = JSON.parse(event.newValue);
    tell();
  });
  addEventListener("online", send);
  document.addEventListener("visibilitychange", () => document.hidden || send());
  addEventListener("pageshow", ({ persisted }) => persisted && send());

  keep();
  timer = setTimeout(send);
  return log;
}
