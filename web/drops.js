// Dragged files, and the keys that work anywhere.
/* global byId, sides, sideForOneFile, takeFiles, cancelRun, listingsView, currentView, showView */
/* exported listenForDrops, onKey */
"use strict";

const hasFiles = event => event.dataTransfer.types.includes("Files");
const sideUnder = event => sides.find(side => side.element.contains(event.target));

function markDropTargets(targets) {
    sides.forEach(side => side.element.classList.toggle("drop-target", targets.includes(side)));
}

function onDragOver(event) {
    if (!hasFiles(event))
        return;
    event.preventDefault();
    showView(listingsView);
    markDropTargets(event.dataTransfer.items.length > 1 ? sides : [sideUnder(event) ?? sideForOneFile()]);
}

function onDrop(event) {
    if (!hasFiles(event))
        return;
    event.preventDefault();
    markDropTargets([]);
    takeFiles([...event.dataTransfer.files], sideUnder(event));
}

function onKey(event) {
    if (document.querySelector("dialog[open]"))
        return;
    if (event.key === "Escape")
        cancelRun();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && currentView === listingsView)
        byId("listings").requestSubmit();
    else if (currentView.job && isRefusedBy(currentView.element, event))
        event.preventDefault();
}

// The report's keys work wherever the focus is. It takes a key by refusing its default.
function isRefusedBy(frame, event) {
    const {key, ctrlKey, metaKey, altKey} = event, {body} = frame.contentDocument;
    return body && !body.dispatchEvent(new KeyboardEvent("keydown", {key, ctrlKey, metaKey, altKey, bubbles: true, cancelable: true}));
}

function listenForDrops(window) {
    window.addEventListener("dragover", onDragOver);
    window.addEventListener("dragleave", () => markDropTargets([]));
    window.addEventListener("drop", onDrop);
}
