// The screen's words come translated from the page.

const listed = document.getElementById("words").content.children;
const words = Object.fromEntries([...listed].map(({ dataset, textContent }) => [dataset.word, textContent]));

export const say = (name, values = {}) => words[name].replace(/\{(\w+)\}/g, (_, key) => [values[key]].flat().join(", "));
