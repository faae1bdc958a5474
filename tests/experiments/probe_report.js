// Runs inside a report, and tells the frame round it what is wrong.
const faults = [];
if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
if (document.querySelectorAll("svg").length < 7) faults.push("figures are missing");
for (const svg of document.querySelectorAll("svg")) {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()]);
  labels.forEach(([name, a], place) => {
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1) faults.push(`${name} is cut`);
    for (const [other, b] of labels.slice(0, place)) {
      const meets = a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
      if (meets) faults.push(`${name} meets ${other}`);
    }
  });
}
const valuesUnder = cell => [...cell.closest("table").tBodies[0].rows]
  .map(row => parseFloat(row.cells[cell.cellIndex].textContent)).filter(value => !isNaN(value));
// A data set may have no results.
const header = [...document.querySelectorAll("th")]
  .find(cell => cell.textContent == "Accuracy %" && valuesUnder(cell).length > 0);
for (const sign of [1, -1]) {
  header.querySelector("button").click();
  const values = valuesUnder(header);
  if (values.length < 3 || values.some((value, row) => sign * (value - values[row - 1]) < 0)) faults.push("not sorted");
}
parent.postMessage(`faults: ${JSON.stringify(faults)}`, "*");
