const slider = document.getElementById("budget");
const tooltip = document.getElementById("why");
let chosenLink = null;

function showLevel() {
  for (const part of document.querySelectorAll("[data-levels]")) {
    part.hidden = !part.dataset.levels.split(" ").includes(slider.value);
  }
  slider.setAttribute("aria-valuetext", document.querySelector("output > :not([hidden])").textContent);
}
slider.addEventListener("input", showLevel);
showLevel();

document.getElementById("summary").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  chosenLink?.removeAttribute("aria-current");
  chosenLink = link;
  link.setAttribute("aria-current", "true");
  const sentence = document.querySelector(link.getAttribute("href"));
  sentence.focus({ preventScroll: true });
  sentence.scrollIntoView({ block: "center" });
});

// A browser's own tooltip answers neither the keyboard nor a finger.
for (const mark of document.querySelectorAll("#source [title]")) {
  mark.setAttribute("aria-description", mark.title);
  mark.removeAttribute("title");
}

function explain(element) {
  const reason = element.getAttribute("aria-description");
  tooltip.hidden = !reason;
  if (!reason) return;
  tooltip.textContent = reason;
  tooltip.style.left = "0";
  const box = element.getBoundingClientRect();
  const below = box.bottom + 6 + tooltip.offsetHeight < innerHeight;
  tooltip.style.top = `${below ? box.bottom + 6 : Math.max(0, box.top - 6 - tooltip.offsetHeight)}px`;
  tooltip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - tooltip.offsetWidth - 8))}px`;
}
document.addEventListener("mouseover", (event) => explain(event.target));
document.addEventListener("focusin", (event) => explain(event.target));
document.addEventListener("scroll", () => explain(document.activeElement), true);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  tooltip.hidden = true;
  chosenLink?.focus();
});
