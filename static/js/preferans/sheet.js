// Comforts for the sheet form, which also works without them.

const form = document.getElementById("sheet");

function showNames() {
  for (const input of form.querySelectorAll("[data-seat-name]")) {
    for (const label of form.querySelectorAll(`[data-name-of="${input.dataset.seatName}"]`)) {
      label.textContent = input.value.trim() || input.placeholder;
    }
  }
}
form.addEventListener("input", showNames);
// The browser puts typed values back after Back or a reload.
window.addEventListener("pageshow", showNames);

for (const button of form.querySelectorAll("[data-flips]")) {
  const input = document.getElementById(button.dataset.flips);
  input.inputMode = "decimal";
  button.hidden = false;
  button.addEventListener("click", () => {
    const typed = input.value.trim();
    input.value = /^[-−–—]/.test(typed) ? typed.slice(1) : `−${typed.replace(/^\+/, "")}`;
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// On a bad connection the figures below the form may be those of an earlier sheet: fade them until renewed.
const outcome = document.querySelector(".pulya-outcome");
form.addEventListener("input", () => outcome?.classList.add("stale"));
outcome?.addEventListener("htmx:afterSwap", () => outcome.classList.remove("stale"));

// Leaving the calculator for the judge's form must not lose what was typed, even if no answer came yet.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-takes-sheet]");
  if (link) link.search = new URLSearchParams([...new FormData(form)].filter(([, typed]) => typed));
});

function cellAfter(input) {
  const cells = [...form.querySelectorAll('input[type="text"]')].filter((cell) => cell.offsetParent && !cell.closest("details:not([open])"));
  return cells[cells.indexOf(input) + 1];
}

// Enter moves on to the next cell, so that a half-copied sheet is not saved by a stray key.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches('[type="text"]:not(.nickname)')) return;
  const next = cellAfter(event.target);
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

// A name chosen from the suggestions counts as typed.
form.addEventListener("named", ({ target }) => cellAfter(target)?.focus());
form.addEventListener("change", ({ target }) => {
  if (target.closest(".nickname, .doubt")) form.dispatchEvent(new Event("input"));
});
