// What the server has and has not: a line that is always in view, and a sheet that explains it.

import { open } from "./dialogs.js";
import { say } from "./words.js";

const NEEDS_THE_JUDGE = ["taken_over", "refused", "signed_out"];
const part = (id) => document.getElementById(id);
let announced = "";

export function showSaving({ status, unsaved, problem }) {
  const count = { count: unsaved };
  const line = say(status === "offline" && !unsaved ? "status_offline_saved" : `status_${status}`, count);
  const stopped = NEEDS_THE_JUDGE.includes(status);
  part("saving").textContent = line;
  part("saving").dataset.status = status;
  part("saving").toggleAttribute("data-stopped", stopped || Boolean(problem));

  const advice = status === "offline" && !problem && say("carry_on");
  part("problem").textContent = [problem || `${line}.`, stopped && unsaved && say("unsaved", count), advice].filter(Boolean).join(" ");
  part("take-over").hidden = status !== "taken_over";
  part("sign-in").hidden = status !== "signed_out";
  part("game-page").hidden = !stopped;

  const trouble = stopped ? status : "";
  if (trouble && trouble !== announced) open("trouble");
  announced = trouble;
}
