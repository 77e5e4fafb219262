"use strict";

// Orders rows by one column, blanks last.
function byColumn(column, isText, direction) {
  return (first, second) => {
    const [a, b] = [first[column], second[column]];
    if (a === "" || b === "") {
      return (a === "") - (b === "");
    }
    return direction * (isText ? a.localeCompare(b, "en", { numeric: true }) : a - b);
  };
}

function save(name, type, text) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text], { type })) });
  link.click();
}

// Writes a cell that a spreadsheet will not take for a formula.
function csvCell(text) {
  if (/^\s*[=+\-@]/.test(text) && isNaN(text)) {
    text = "'" + text;
  }
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// Makes a table sortable and filterable. Only one page of rows is in the document, unless it is being printed.
function enliven(box, number) {
  const mostPrinted = 2000;
  const headings = [...box.querySelectorAll("th")];
  const body = box.querySelector("tbody");
  const choices = box.querySelector(".choices");
  const boxes = [...choices.querySelectorAll("input")];
  const [status, previous, next, download] = box.querySelector(".controls").children;
  const pageSize = body.rows.length;
  const rows = [...body.rows].map(row => [...row.cells].map(cell => cell.textContent))
    .concat(JSON.parse(box.querySelector("script").textContent) ?? []);
  let matching = rows;
  let start = 0;

  function show(from, count = pageSize) {
    start = from;
    const page = matching.slice(start, start + count);
    body.replaceChildren();
    for (const row of page) {
      const line = body.insertRow();
      row.forEach((entry, column) => Object.assign(line.insertCell(), { textContent: entry, className: headings[column].className }));
    }
    const filtered = matching.length < rows.length ? `, filtered from ${rows.length}` : "";
    status.value = page.length ? `Rows ${start + 1}–${start + page.length} of ${matching.length}${filtered}` : "No rows match";
    previous.disabled = start === 0;
    next.disabled = start + pageSize >= matching.length;
    previous.hidden = next.hidden = rows.length === pageSize;
  }

  // Keeps the rows that have one of the ticked values, in each column that has any ticked.
  function refresh() {
    matching = rows;
    for (const group of choices.children) {
      const ticked = new Set([...group.querySelectorAll(":checked")].map(input => input.value));
      matching = matching.filter(row => ticked.size === 0 || ticked.has(row[group.dataset.column]));
    }
    show(0);
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const descending = heading.getAttribute("aria-sort") === "ascending";
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    rows.sort(byColumn(column, heading.classList.contains("text"), descending ? -1 : 1));
    refresh();
  }));
  choices.addEventListener("change", () => {
    history.replaceState({ ...history.state, [number]: boxes.map(input => input.checked) }, "");
    refresh();
  });
  addEventListener("pageshow", () => {
    boxes.forEach((input, k) => input.checked = history.state?.[number]?.[k] ?? false);
    refresh();
  });
  previous.addEventListener("click", () => show(start - pageSize));
  next.addEventListener("click", () => show(start + pageSize));
  download.addEventListener("click", () => {
    const lines = [headings.map(heading => heading.textContent), ...matching];
    save(`${box.dataset.name}.csv`, "text/csv", lines.map(line => line.map(csvCell).join(",") + "\n").join(""));
  });
  addEventListener("beforeprint", () => show(0, mostPrinted));
  addEventListener("afterprint", () => show(0));
  choices.hidden = rows.length <= 12;
  status.parentElement.hidden = false;
  status.hidden = rows.length <= 12;
  show(0);
}

document.querySelectorAll(".table").forEach(enliven);
for (const button of document.querySelectorAll("[data-save]")) {
  const picture = button.closest("figure").querySelector("svg");
  button.addEventListener("click", () => save(button.dataset.save, "image/svg+xml", new XMLSerializer().serializeToString(picture)));
}
