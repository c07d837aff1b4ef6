// A game's page: the deal form follows the table, unless somebody is in the middle of a deal.

const state = () => document.getElementById("table-state");
const deal = document.getElementById("deal") && (await import("./deal.js"));
const isTablePage = Boolean(document.getElementById("live"));

function showTime() {
  for (const notice of document.querySelectorAll("[data-from]")) notice.hidden = Date.now() < Date.parse(notice.dataset.from);
}

function follow() {
  showTime();
  if (!isTablePage) return;
  const writes = Boolean(state()?.hasAttribute("data-writes"));
  // The game was finished or reopened, or the link revoked. What was typed stays on the device.
  if (writes !== Boolean(deal)) location.reload();
  else deal?.follow(state().dataset);
}

document.addEventListener("htmx:afterSettle", follow);
setInterval(showTime, 10_000);
follow();
