// The reader's place: its address, the lessons that are open, and what Back returns to. An entry of
// the history has the state {key, lessons}.
/* global all, search */
/* exported targetOf, unfold, isInView, topOfView, keepingPlace, go, markLine, closeLessons, followHistory */
"use strict";

// In the browser version a report is a frame, which uses the address and history of the page round it.
const prefix = frameElement?.dataset.address;
const host = prefix ? parent : window;
const placesLeft = new Map(); // by key
let entry = null;

const targetOf = link => document.getElementById(link.hash.split(/[#/]/).pop());

function addressOf(id) {
    const path = [prefix, id].filter(Boolean).join("/");
    return host.location.href.split("#")[0] + (path && `#${path}`);
}

// ---- What is in view ----

const topOfView = () => document.querySelector("nav")?.offsetHeight ?? 0;

function isInView(element) {
    const {top, bottom} = element.getBoundingClientRect();
    return element.checkVisibility() && bottom > topOfView() && top < innerHeight;
}

// By an element and not by pixels, since folds above it may open.
function readPlace() {
    const anchor = document.elementFromPoint(innerWidth / 3, innerHeight / 3) ?? document.body;
    const row = anchor.closest("tr") ?? anchor;
    return {anchor: row, top: row.getBoundingClientRect().top, focus: document.activeElement};
}

const scrollBackTo = ({anchor, top}) => scrollBy(0, anchor.getBoundingClientRect().top - top);

function keepingPlace(change) {
    const place = readPlace();
    change();
    scrollBackTo(place);
}

function unfold(rows) {
    rows.hidden = false;
    rows.previousElementSibling.remove();
}

// Opens all that hides an element.
function reveal(target) {
    if (target.closest(".function[hidden], .file[hidden]"))
        search("");
    if (target.matches(".file"))
        target.nextElementSibling.open = true;
    for (let holder = target; holder; holder = holder.parentElement) {
        if (holder.matches("details"))
            holder.open = true;
        if (holder.matches(".far[hidden]"))
            unfold(holder);
    }
}

function mark(target) {
    document.querySelector(".here")?.classList.remove("here");
    target?.classList.add("here");
}

function focusOn(target) {
    const place = target.matches("details") ? target.firstElementChild : target.closest("tr") ?? target;
    if (!place.matches("summary"))
        place.tabIndex = -1;
    place.focus({preventScroll: true});
}

function show(target) {
    mark(target);
    reveal(target);
    (target.closest("tr") ?? target).scrollIntoView();
    focusOn(target);
}

// The lesson that led to another stays below it.
function showLessons(ids) {
    const root = document.documentElement;
    all("dialog[open]").forEach(dialog => dialog.close());
    // The page behind stops scrolling, and must not spread into the room of its scroll bar.
    root.style.setProperty("--scrollbar", `${innerWidth - root.clientWidth}px`);
    for (const dialog of ids.map(id => document.getElementById(id))) {
        dialog?.close();
        dialog?.showModal();
    }
}

// ---- The history ----

function record(method, id, lessons = []) {
    entry = {key: Math.random(), lessons};
    try {
        host.history[method](entry, "", id === null ? undefined : addressOf(id));
        // The browser's own idea of a place is wrong after a reload, which closes the folds.
        host.history.scrollRestoration = targetOf(host.location) ? "manual" : "auto";
    } catch {
        // A browser limits how fast a page may change its address, and a key may be held down.
    }
}

function leave() {
    if (entry && !entry.lessons.length)
        placesLeft.set(entry.key, readPlace());
}

function go(target, replaces = false) {
    leave();
    if (target.matches("dialog")) {
        record("pushState", target.id, [...entry?.lessons ?? [], target.id]);
        showLessons(entry.lessons);
        target.scrollTop = 0;
    } else {
        record(replaces ? "replaceState" : "pushState", target.id);
        show(target);
    }
}

function markLine(number) {
    record("replaceState", number.id);
    mark(number);
    focusOn(number);
}

// Each lesson has an entry, so closing one is a step back.
function closeLessons(count) {
    const lessons = entry.lessons.slice(0, -count), steps = entry.lessons.length - lessons.length;
    const hasEntries = host.history.state?.lessons?.length >= steps;
    entry = {key: null, lessons};
    showLessons(lessons);
    if (steps && hasEntries)
        host.history.go(-steps);
}

function arrive() {
    const target = targetOf(host.location), {state} = host.history;
    leave();
    if (state?.key) {
        entry = state;
    } else if (target?.matches("dialog")) { // from a link that was sent: Back leads to the report
        record("replaceState", "");
        record("pushState", target.id, [target.id]);
    } else {
        record("replaceState", null);
    }
    showLessons(entry.lessons);
    if (entry.lessons.length)
        return;
    const place = placesLeft.get(entry.key);
    mark(target);
    if (place?.anchor.checkVisibility()) {
        scrollBackTo(place);
        // Tab goes on from the focus, so that comes back too.
        Object.assign(document.body, {tabIndex: -1}).focus({preventScroll: true});
        place.focus?.focus({preventScroll: true});
    } else if (target) {
        show(target);
    }
}

// The page round a frame passes popstate on to it, also at first.
function followHistory() {
    addEventListener("popstate", arrive);
    if (prefix)
        return all("a[href^='#']").forEach(link => link.href = addressOf(link.hash.slice(1)));
    arrive();
    // The browser goes to a fragment once more as it ends loading, and takes the focus along.
    const target = targetOf(location);
    if (target && !target.matches("dialog"))
        addEventListener("load", () => setTimeout(() => show(target)));
}
