// The clicks, keys, folds and toolbar of a report.
/* global all, make, button, searchBox, addSearch */
/* global targetOf, unfold, isInView, topOfView, keepingPlace, go, markLine, closeLessons, followHistory */
"use strict";

function onClick(event) {
    const link = event.target.closest("a[href]");
    if (event.target.matches("dialog")) { // its backdrop: the article covers the rest
        closeLessons(Infinity);
    } else if (event.target.matches(".listing th[id]")) {
        markLine(event.target);
    } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
        event.preventDefault();
        go(targetOf(link));
    }
}

// ---- From change to change ----

function changes() {
    const starts = all(".function:not([hidden]) .changed:not(.changed + .changed)");
    return starts.filter(row => row.querySelector("th[id]"));
}

// Goes on from the row that has the focus or the address. If the reader has scrolled away from those,
// it goes on from the top of the window.
function step(direction) {
    const from = [document.activeElement, document.querySelector(".here")]
        .map(element => element?.closest(".function tr, .function > summary")).find(row => row && isInView(row));
    const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const topOf = row => (row.checkVisibility() ? row : row.closest(".function")).getBoundingClientRect().top;
    const isBeyond = row => from ? from.compareDocumentPosition(row) & side : direction * (topOf(row) - topOfView()) > 0;
    const row = direction > 0 ? changes().find(isBeyond) : changes().reverse().find(isBeyond);
    if (row)
        go(all("th[id]", row).pop(), Boolean(from));
}

function focusSearch() {
    searchBox.focus();
    searchBox.select();
}

function onKey(event) {
    const action = {n: () => step(1), p: () => step(-1), "/": focusSearch}[event.key];
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target === searchBox;
    const hasLesson = document.querySelector("dialog[open]");
    if (hasLesson && event.key === "Escape") {
        event.preventDefault();
        closeLessons(1);
    } else if (action && !isTaken && !hasLesson) {
        event.preventDefault();
        action();
    }
}

// ---- Listings ----

// A line's title is the line as its file has it. The two are swapped word by word, so marks stay.
function swapNames() {
    const WORD = /[^ ,;]+/g;
    for (const code of all(".listing code[title]")) {
        const words = code.title.match(WORD);
        const texts = [...code.childNodes].map(node => node.firstChild || node);
        const [shown, other] = [code.textContent, code.title];
        if (words.length === shown.match(WORD).length)
            texts.forEach(text => text.data = text.data.replace(WORD, () => words.shift()));
        else
            code.textContent = other;
        code.title = shown;
    }
}

function fold(rows) {
    const opener = button(`Show ${rows.rows.length} unchanged lines`, () => {
        unfold(rows);
        Object.assign(rows.rows[0], {tabIndex: -1}).focus({preventScroll: true});
    });
    const cell = make("td", {colSpan: rows.rows[0].cells.length}, opener);
    rows.before(make("tbody", {className: "gap"}, make("tr", {}, cell)));
    rows.hidden = true;
}

function addToolbar() {
    const names = make("label", {}, make("input", {type: "checkbox", autocomplete: "off", onchange: () => keepingPlace(swapNames)}), " Own names");
    names.title = "Show the file's own register names, in place of one name for both sides";
    const steps = document.querySelector(".changed")
        ? [button("Next change", () => step(1), "key-n"), button("Previous", () => step(-1), "key-p")] : [];
    const functions = document.getElementById("functions") ? [make("a", {href: "#functions"}, "Functions")] : [];
    document.querySelector("main").before(
        make("nav", {}, make("a", {href: "#top"}, "Top"), ...functions, ...steps, names));
}

// Paper cannot be clicked, so findings and listings are printed open.
function openForPrint() {
    const closed = all("details.card:not([open]), details.function:not([open], [hidden])");
    closed.forEach(details => details.open = true);
    addEventListener("afterprint", () => closed.forEach(details => details.open = false), {once: true});
}

for (const dialog of all("dialog")) {
    dialog.oncancel = () => closeLessons(1); // as by the back gesture of a phone
    dialog.firstElementChild.prepend(button("Close", dialog.oncancel, "close"));
}
all(".far").forEach(fold);
all(".functions").forEach(addSearch);
if (document.querySelector(".listing"))
    addToolbar();
document.documentElement.className = "scripted";
addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("beforeprint", openForPrint);
followHistory();
