// Searches and sorts the table of functions.
/* global all, make, button, targetOf */
/* exported addSearch */
"use strict";

const LONGEST_SYMBOL = 400; // html_functions.c keeps no more of one
const searchBox = make("input", {
    type: "search", placeholder: "Search names, routines or code (/)", ariaLabel: "Search functions",
    oninput: () => search(searchBox.value),
});
const searchResult = make("output", {className: "aside"});

const listingOf = row => targetOf(row.querySelector("a")).closest(".function");

function namesOf(row) {
    const parts = [...row.cells, listingOf(row)?.querySelector(":scope > .name")];
    return [row.dataset.words, ...parts.map(part => part?.textContent)].join(" ");
}

function codeOf(row) {
    const listing = listingOf(row);
    return [namesOf(row), ...listing ? all("td :is(code, pre)", listing).map(code => `${code.textContent} ${code.title}`) : []].join(" ");
}

function rowsWith(words, textOf) {
    return all(".functions tbody tr").filter(row => {
        const text = words.length ? textOf(row).toLowerCase() : "";
        return words.every(word => text.includes(word));
    });
}

function describeSearch(found, count, isSearch, isInCode) {
    const total = `${count.toLocaleString("en")} function${count === 1 ? "" : "s"}`;
    if (!isSearch)
        return total;
    return found ? `${found.toLocaleString("en")} of ${total}${isInCode ? ", by their code" : ""}`
        : `0 of ${total}${document.querySelector(".pair") ? ". Unchanged functions are not listed" : ""}`;
}

// Keeps the functions that have every word in their names or routines, or if none has, in their code.
function search(query) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean).map(word => word.slice(0, LONGEST_SYMBOL));
    const rows = all(".functions tbody tr"), byName = rowsWith(words, namesOf);
    const found = new Set(byName.length ? byName : rowsWith(words, codeOf));
    const listings = new Set([...found].map(listingOf));
    searchBox.value = query;
    rows.forEach(row => row.hidden = !found.has(row));
    all(".function").forEach(listing => listing.hidden = words.length > 0 && !listings.has(listing));
    for (const heading of all(".file")) {
        let next = heading.nextElementSibling;
        while (next && next.matches(".function[hidden]"))
            next = next.nextElementSibling;
        heading.hidden = !(next && next.matches(".function"));
    }
    searchResult.value = describeSearch(found.size, rows.length, words.length > 0, !byName.length);
}

function sortBy(title) {
    const body = title.closest("table").tBodies[0];
    const isNumber = title.matches(".number");
    const descends = title.ariaSort ? title.ariaSort === "ascending" : isNumber;
    const keyed = [...body.rows].map(row => [row.cells[title.cellIndex].textContent, row]);
    const number = text => Number(text.replace(/,/g, ""));
    const compare = isNumber ? (a, b) => number(a) - number(b) : new Intl.Collator("en", {numeric: true}).compare;
    keyed.sort(([a], [b]) => descends ? compare(b, a) : compare(a, b));
    body.append(...keyed.map(([, row]) => row));
    all("th", title.parentNode).forEach(other => other.ariaSort = null);
    title.ariaSort = descends ? "descending" : "ascending";
}

function addSearch(table) {
    for (const title of all("th", table))
        title.replaceChildren(button(title.textContent, () => sortBy(title)));
    table.parentNode.before(make("p", {className: "search"}, searchBox, " ", searchResult));
    search("");
}
