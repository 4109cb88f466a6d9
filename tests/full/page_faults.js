// Uses every link of a report as a reader would, and lists what is wrong with the page.
"use strict";

const each = (selector, root = document) => [...root.querySelectorAll(selector)];
const behind = link => document.getElementById(link.hash.slice(1));

function isInWindow(element) {
    const box = element.getBoundingClientRect(), bar = document.querySelector("nav");
    const top = bar && bar.getBoundingClientRect().top === 0 ? bar.offsetHeight : 0;
    return element.checkVisibility() && box.top >= top - 1 && box.top < innerHeight;
}

// A link whose words name a line must lead to that line, or to the routine that holds it.
function leadsToItsLine(link, target) {
    const named = link.textContent.match(/(?:\b([AB]) )?line (\d+)/);
    if (!named || !link.matches(".evidence, .lines a, .listing a, .data a"))
        return true;
    if (target.matches(".function")) // its head, or a statement outside functions
        return link.matches(".lines a");
    const cell = target.nextElementSibling;
    const isSide = !named[1] || target.id.includes(`-${named[1].toLowerCase()}`);
    return isSide && (target.textContent === named[2] || cell.querySelector("a[href^='#lesson-routine']"));
}

async function faultOfClick(link) {
    const target = behind(link);
    link.click();
    if (target.matches("dialog")) {
        if (!target.open)
            return "opens no lesson";
        await new Promise(done => {
            addEventListener("popstate", done, {once: true});
            target.querySelector(".close").click();
        });
        return null;
    }
    if (target.id !== "top" && !isInWindow(target))
        return "does not show its target";
    return (target.closest("tr") || target).contains(document.activeElement) ? null : "leaves the focus behind";
}

// Browsers limit how fast a page may navigate, so of many links only some are clicked.
async function linkFaults(mostClicks) {
    const faults = [], clicked = new Map(), ids = each("[id]").map(element => element.id);
    if (new Set(ids).size !== ids.length)
        faults.push("two elements share an id");
    for (const link of each("a")) {
        if (!behind(link) || !leadsToItsLine(link, behind(link)))
            faults.push(`${link.textContent} leads to ${link.hash}`);
        else if (!link.closest("dialog"))
            clicked.set(link.hash, link);
    }
    const stride = Math.ceil(clicked.size / mostClicks);
    for (const link of [...clicked.values()].filter((_, i) => i % stride === 0)) {
        const fault = await faultOfClick(link);
        if (fault)
            faults.push(`${link.textContent} ${fault}`);
    }
    return faults;
}

function listingFaults() {
    const isProfile = !document.querySelector("h1").textContent.match(/: (different|equivalent|identical)$/);
    const changed = isProfile ? [] : each(".function:not(.unchanged)");
    return [
        ...changed.filter(listing => !listing.querySelector(".changed")).map(listing => `${listing.id} has no changed line`),
        ...each(".functions tbody tr").filter(row => !row.querySelector("a")).map(row => `${row.textContent} is no link`),
        ...each(".hazard li").filter(item => !item.querySelector("a")).map(item => `${item.textContent} is no link`),
    ];
}

function overflowFaults() {
    each("details.card, .function:nth-of-type(-n+30), .function:nth-of-type(-n+30) details, main > details:not(.function)")
        .forEach(details => details.open = true);
    const boxes = [document.documentElement, ...each(".scroll.tall, .card, .walk")];
    const faults = boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => `${box.className} overflows`);
    for (const label of each(".label"))
        if (label.offsetHeight > 30)
            faults.push(`the label ${label.textContent} wraps`);
    return faults;
}

window.pageFaults = async mostClicks =>
    [...await linkFaults(mostClicks), ...(document.querySelector("h1") ? listingFaults() : []), ...overflowFaults()];
