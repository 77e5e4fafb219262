"use strict";

// Turns one word of a filter into a test of a row: a comparison such as power>0.8, or else text to look for.
function condition(word, names) {
  const [, name, operator, wanted] = word.match(/^(.+?)(<=|>=|!=|=|<|>)(.+)$/) ?? [];
  const column = names.indexOf(name);
  if (column < 0) {
    return row => row.some(entry => entry.toLowerCase().includes(word.toLowerCase()));
  }
  return row => {
    const entry = row[column];
    const [a, b] = isNaN(wanted) ? [entry, wanted] : [parseFloat(entry), Number(wanted)];
    return { "=": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[operator];
  };
}

// Orders rows by one column, blanks last.
function byColumn(column, isText, direction) {
  return (first, second) => {
    const [a, b] = [first[column], second[column]];
    if (a === "" || b === "") {
      return (a === "") - (b === "");
    }
    return direction * (isText ? (a > b) - (a < b) : a - b);
  };
}

// Makes a table sortable and filterable. Only one page of rows is ever in the document.
function enliven(box) {
  const headings = [...box.querySelectorAll("th")];
  const names = headings.map(heading => heading.textContent);
  const isText = headings.map(heading => heading.classList.contains("text"));
  const body = box.querySelector("tbody");
  const [filter, status, previous, next] = box.querySelector(".controls").children;
  const pageSize = body.rows.length;
  const rows = [...body.rows].map(row => [...row.cells].map(cell => cell.textContent))
    .concat(JSON.parse(box.querySelector("script").textContent) ?? []);
  let matching = rows;
  let start = 0;

  function show(from) {
    start = from;
    const page = matching.slice(start, start + pageSize);
    body.replaceChildren();
    for (const row of page) {
      const line = body.insertRow();
      row.forEach((entry, column) => Object.assign(line.insertCell(), { textContent: entry, className: isText[column] ? "text" : "" }));
    }
    status.value = page.length ? `${start + 1}–${start + page.length} of ${matching.length}` : "no rows match";
    previous.disabled = start === 0;
    next.disabled = start + pageSize >= matching.length;
    previous.hidden = next.hidden = rows.length === pageSize;
  }

  function refresh() {
    const words = filter.value.replace(/\s*([<>!]?=|[<>])\s*/g, "$1").split(/[\s,]+/).filter(Boolean);
    const conditions = words.map(word => condition(word, names));
    matching = rows.filter(row => conditions.every(holds => holds(row)));
    show(0);
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const descending = heading.getAttribute("aria-sort") === "ascending";
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    rows.sort(byColumn(column, isText[column], descending ? -1 : 1));
    refresh();
  }));
  filter.addEventListener("input", refresh);
  previous.addEventListener("click", () => show(start - pageSize));
  next.addEventListener("click", () => show(start + pageSize));
  filter.parentElement.hidden = rows.length <= 12;
  show(0);
}

document.querySelectorAll(".table").forEach(enliven);
