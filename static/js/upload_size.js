// A `form[data-largest-mb]` that the site would refuse is not sent, so nothing typed or chosen is lost.

const MEGABYTE = 2 ** 20;
// A field's boundary and headers travel with it.
const WRAPPING = 1024;
const form = document.querySelector("form[data-largest-mb]");
const notice = form.querySelector("[data-too-large]");

const bytes = (value) => (value instanceof File ? value : new Blob([value.replaceAll("\n", "\r\n")])).size;

function fits() {
  const megabytes = [...new FormData(form).values()].reduce((sum, value) => sum + bytes(value) + WRAPPING, 0) / MEGABYTE;
  notice.querySelector("span").textContent = (Math.ceil(megabytes * 10) / 10).toLocaleString(document.documentElement.lang);
  notice.hidden = megabytes <= Number(form.dataset.largestMb);
  return notice.hidden;
}

// Not on the text's `change`: the notice would come or go under a finger that is about to tap.
form.querySelector('[type="file"]').addEventListener("change", fits);
form.addEventListener("submit", (event) => {
  if (fits()) return;
  event.preventDefault();
  notice.scrollIntoView({ block: "center" });
});
