// Ties the parts together. The reports in the tabs are always those of the listings in the boxes:
// a change to either box, or to an option, drops them and cancels the work on them.
/* global byId, make, runProgram, cancelRun, isRunning, Side, listingOfFile, listingOfText, sampleAt */
/* global optionsFor, offerOptions, readOptions, setOptions, swapPairOption */
/* global listingsView, currentView, showView, addReport, addSource, dropViews */
"use strict";

const COMMANDS = {
    compare: {words: [], title: "Comparison", doing: "Comparing"},
    profile: {words: ["profile"], title: "Profile", doing: "Profiling"},
    check: {words: ["check"], title: "Check", doing: "Checking"},
};
const STATUS_CHECK_FAILED = 1;
// In the profile of a file that has no PTX, and so no check.
const MACHINE_CODE_MARK = "<a id=machine-code>";
const NO_COMPILER = "A browser cannot compile CUDA. Run nvcc -ptx on the source, and give the page the result.";

const sides = [...byId("sides").children].map(element => new Side(element, {onEdit, onFiles: takeFiles}));
const filledSides = () => sides.filter(side => side.listing);
const commandsToRun = () => filledSides().length === 1 ? ["profile", "check"] : ["compare"];
let shownSample = null;
let setAside = null; // the user's own listings and options, while a sample is shown
let generation = 0; // counts the changes, so that work can tell that it is out of date

// ---- Problems ----

function clearProblem() {
    byId("problem").hidden = true;
    sides.forEach(side => side.element.classList.remove("at-fault"));
}

function showProblem(message, files = []) {
    const file = files.find(({operand}) => message.startsWith(`${operand}:`));
    const line = file ? parseInt(message.slice(file.operand.length + 1)) : NaN;
    byId("problem").hidden = false;
    byId("problem-message").textContent = message;
    byId("problem-advice").textContent = files.some(({name}) => name.endsWith(".cu")) ? NO_COMPILER : "";
    Object.assign(byId("go-to-line"), {
        hidden: !(line && file.side.hasLine(line)),
        textContent: `Go to line ${line}`,
        onclick: () => file.side.selectLine(line),
    });
    if (file)
        file.side.element.classList.add("at-fault");
}

// ---- Running ----

// Two files of one name go into folders. "./" keeps a name from being read as a command or an option.
function filesToRead() {
    const letterOf = side => side.letter.toLowerCase();
    const names = filledSides().map(side => side.listing.name || `${letterOf(side)}.ptx`);
    return filledSides().map((side, i) => {
        const name = names[0] === names[1] ? `${letterOf(side)}/${names[i]}` : names[i];
        return {side, name, operand: /^-|^[a-z]+$/.test(name) ? `./${name}` : name, data: side.listing.data};
    });
}

// Gives null if the run is cancelled or fails; the problem is then shown.
async function runJob(job, format) {
    const operands = job.files.map(file => file.operand);
    const words = [...job.words, ...job.options, "--format", format, ...operands];
    const files = job.files.map(({name, data}) => ({name, data}));
    const result = await runProgram(`${job.doing} ${operands.join(" and ")}`, words, files);
    if (result && !result.report)
        showProblem(result.message, job.files);
    return result && result.report ? result : null;
}

function forgetReports() {
    generation++;
    cancelRun();
    clearProblem();
    dropViews();
    offerOptions(commandsToRun());
    byId("start").textContent = filledSides().length === 1 ? "Profile and check" : "Compare";
}

// A failed check matters more than the profile. A sample of one listing is there for its check.
function showReports(results) {
    let first = null;
    for (const {job, status, report, text} of results) {
        const view = addReport(job, report, text);
        view.tab.classList.toggle("failed", status === STATUS_CHECK_FAILED);
        view.element.onload = () => adoptFrame(view);
        if (!first || shownSample || status === STATUS_CHECK_FAILED)
            first = view;
    }
    if (shownSample)
        addSource(shownSample.source);
    showView(first);
}

async function start() {
    forgetReports();
    const files = filesToRead(), started = generation, results = [];
    if (!files.length)
        return showProblem("There is nothing to read yet. Paste a listing, choose a file or open a sample.");
    for (const command of commandsToRun()) {
        const job = {...COMMANDS[command], command, files, options: optionsFor(command)};
        const result = await runJob(job, "html");
        const text = result && await result.report.text();
        if (!result || generation !== started)
            return;
        results.push({job, ...result, text});
        if (text.includes(MACHINE_CODE_MARK))
            break;
    }
    showReports(results);
}

async function save(extension) {
    const {job, html} = currentView;
    clearProblem();
    const result = extension === "html" ? {report: html} : await runJob(job, extension);
    if (!result)
        return;
    const stems = job.files.map(({name}) => name.replace(/\.ptx$/i, "").replace("/", "-"));
    const href = URL.createObjectURL(result.report);
    make("a", {href, download: `${[stems.join("-vs-"), ...job.words].join("-")}.${extension}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// ---- Changing the listings ----

function noteSample(sample) {
    shownSample = sample;
    byId("sample-note").hidden = !sample;
    byId("sample-about").replaceChildren(...sample ? [make("b", {}, `Sample ${sample.name}. `), sample.about] : []);
    byId("back-to-own").hidden = !setAside;
    document.title = sample ? `${sample.name} - ptxdiff` : "ptxdiff";
}

// An edited sample is the user's own, and its address no longer leads to it.
function onEdit() {
    if (shownSample) {
        setAside = null;
        noteSample(null);
        location.replace("#");
    }
    forgetReports();
}

function showInputs({listings, options}) {
    sides.forEach((side, i) => side.show(listings[i] || null));
    setOptions(options);
    forgetReports();
}

function followAddress() {
    const sample = sampleAt(location.hash);
    if (sample && !shownSample && filledSides().length)
        setAside = {listings: sides.map(side => side.listing), options: readOptions()};
    if (sample) {
        noteSample(sample);
        showInputs({listings: sample.files.map(({name, text}) => listingOfText(text, name)), options: sample.options});
        start();
    } else if (shownSample) {
        showInputs(setAside || {listings: [], options: {}});
        setAside = null;
        noteSample(null);
    }
}

function swap() {
    const wantsReport = currentView.job || isRunning();
    swapPairOption();
    showInputs({listings: sides.map(side => side.listing).reverse(), options: readOptions()});
    if (wantsReport)
        start();
}

const sideForOneFile = () => sides.find(side => !side.listing) || sides[1];

// Of two files the older is A. Files that complete a pair start the comparison.
async function takeFiles(files, side) {
    if (files.length > 2)
        return showProblem(`ptxdiff compares two files, and these are ${files.length}.`);
    files.sort((a, b) => a.lastModified - b.lastModified || a.name.localeCompare(b.name));
    const listings = [], targets = files.length === 2 ? sides : [side];
    for (const file of files) {
        try {
            listings.push(await listingOfFile(file));
        } catch (error) {
            return showProblem(`${file.name}: cannot read: it is a folder, or it is locked or gone`);
        }
    }
    const hadPair = filledSides().length === 2;
    listings.forEach((listing, i) => targets[i].show(listing));
    onEdit();
    if (filledSides().length === 2 && (files.length === 2 || !hadPair))
        start();
}

// ---- Dragging and keys ----

const hasFiles = event => event.dataTransfer.types.includes("Files");
const sideUnder = event => sides.find(side => side.element.contains(event.target)) || sideForOneFile();

function markDropTargets(targets) {
    sides.forEach(side => side.element.classList.toggle("drop-target", targets.includes(side)));
}

function onDragOver(event) {
    if (!hasFiles(event))
        return;
    event.preventDefault();
    showView(listingsView);
    markDropTargets(event.dataTransfer.items.length > 1 ? sides : [sideUnder(event)]);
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
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && currentView === listingsView)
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

// A frame keeps its events to itself, and a file dropped on it would replace the page.
function adoptFrame(view) {
    listenForDrops(view.element.contentWindow);
    if (view === currentView && !document.querySelector("dialog[open]"))
        view.element.focus();
}

byId("listings").onsubmit = event => {
    event.preventDefault();
    start();
};
byId("options").oninput = forgetReports;
byId("swap-listings").onclick = byId("swap-report").onclick = swap;
byId("save-html").onclick = () => save("html");
byId("save-yaml").onclick = () => save("yaml");
byId("cancel").onclick = cancelRun;
listenForDrops(window);
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
forgetReports();
followAddress();
