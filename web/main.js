// Ties the parts together. The address says which desk and which view are shown. The reports in the tabs
// are always those of the listings in the boxes: a change to either box, or to an option, drops them and
// cancels the work on them.
/* global byId, make, cancelRun, isRunning, Side, listingOfFile, listenForDrops, onKey */
/* global deskOf, listingsOf, listingsOfSample, isAsSample, loadDesks, keepDesks, readAddress, addressOf */
/* global markOptions, readOptions, setOptions, swapPairOption */
/* global clearProblem, showProblem, showFailure, showWrongAddress */
/* global commandsFor, jobsFor, runJob, hasOnlyMachineCode, download */
/* global listingsView, currentView, viewNamed, showView, addReport, dropReports, showTabsOf */
"use strict";

const STATUS_CHECK_FAILED = 1;
const KEEP_MILLISECONDS = 1000; // after the last change, in case the tab crashes

const sides = [...byId("sides").children].map(element => new Side(element, {onEdit, onFiles: takeFiles}));
const isFilled = ({listing}) => listing && (listing.name || /\S/.test(listing.text));
const filledSides = () => sides.filter(isFilled);
const sideForOneFile = () => sides.find(side => !isFilled(side)) || sides[1];
const hasOwnListing = () => filledSides().some(side => !side.listing.isSample);
let desk = null;
let hadOwnListing = false;
let mainReport = null; // the view that Compare leads to, once there is one
let hasFailed = false; // that problem stays in view until the listings or options change
let generation = 0; // counts the changes, so that work can tell that it is out of date
let keeping = null;

// ---- Reports ----

function forgetReports() {
    generation++;
    mainReport = null;
    hasFailed = false;
    cancelRun();
    clearProblem();
    dropReports();
    markOptions(commandsFor(filledSides()));
    byId("start").textContent = filledSides().length === 1 ? "Profile and check" : "Compare";
}

// Gives null if the run is cancelled or fails; the problem is then shown.
async function reportOf(job, format) {
    const result = await runJob(job, format);
    if (result && !result.report) {
        hasFailed = true;
        showFailure(result.message, job.files, () => visit("listings"));
    }
    return result?.report ? result : null;
}

// A failed check matters more than the profile. A sample is there for its last report.
function addReports(results) {
    for (const {job, status, report, text} of results) {
        const view = addReport(job, report, text);
        view.tab.classList.toggle("failed", status === STATUS_CHECK_FAILED);
        view.element.onload = () => adoptFrame(view);
        if (!mainReport || desk.sample || status === STATUS_CHECK_FAILED)
            mainReport = view;
    }
}

// Gives whether it has made them.
async function makeReports() {
    forgetReports();
    const started = generation, results = [];
    for (const job of jobsFor(filledSides(), desk.sample)) {
        const result = await reportOf(job, "html");
        const text = await result?.report.text();
        if (!result || generation !== started)
            return false;
        results.push({job, ...result, text});
        if (hasOnlyMachineCode(text))
            break;
    }
    addReports(results);
    return true;
}

async function start(replaces = false) {
    if (!filledSides().length)
        showProblem("There is nothing to read yet. Paste a listing, choose a file or open a sample.");
    else if (await makeReports())
        visit(mainReport.name, desk.sample, replaces);
}

async function save(extension) {
    const {job, html} = currentView;
    clearProblem();
    const result = extension === "html" ? {report: html} : await reportOf(job, extension);
    if (result)
        download(job, result.report, extension);
}

// A frame keeps its events to itself, and a file dropped on it would replace the page.
function adoptFrame(view) {
    view.isLoaded = true;
    listenForDrops(view.element.contentWindow);
    if (view !== currentView)
        return;
    if (!document.querySelector("dialog[open]"))
        view.element.focus();
    showPlace(view);
}

// ---- The address ----

function showPlace({element}) {
    const place = readAddress()?.place;
    if (place && !element.contentDocument.getElementById(place))
        showProblem(`This report has no line or lesson at ${place}.`);
    element.contentWindow.dispatchEvent(new Event("popstate"));
}

function showReport(name) {
    const view = viewNamed(name) ?? mainReport;
    if (name && name !== view.name) // the address is from before a box was filled or cleared
        history.replaceState(null, "", `#${addressOf(desk.sample, view.name)}`);
    showView(view);
    if (view.isLoaded)
        showPlace(view);
    if (view.isLoaded && !document.activeElement.closest("header"))
        view.element.focus();
}

async function followAddress() {
    const address = readAddress();
    openDesk(deskOf(address?.sample));
    const isReport = address && !["listings", "source"].includes(address.view);
    if (!hasFailed)
        clearProblem();
    if (isReport && mainReport)
        return showReport(address.view);
    showView(address?.view === "source" ? viewNamed("source") : listingsView);
    if (!address)
        showWrongAddress();
    else if (isReport && !filledSides().length)
        showProblem("This address is that of a report, but this tab has no listings for it. Only a sample's address works everywhere.");
    else if (isReport && await makeReports())
        followAddress();
}

// Each view has an entry in the history, so Back leads from a report to the listings and on.
function visit(view, sample = desk.sample, replaces = false) {
    const address = readAddress();
    if (!address || address.sample?.folder !== sample?.folder || address.view !== view || address.place)
        history[replaces ? "replaceState" : "pushState"](null, "", `#${addressOf(sample, view)}`);
    followAddress();
}

// ---- The desk ----

function describeSample() {
    const {sample} = desk;
    byId("sample-note").hidden = !sample;
    document.title = sample ? `${sample.name} - ptxdiff` : "ptxdiff";
    if (!sample)
        return;
    const limit = sample.command ? [" A browser cannot run the assembler, so only the lesson shows this. In a terminal: ",
        make("code", {}, sample.command)] : [];
    byId("sample-about").replaceChildren(make("b", {}, `Sample ${sample.name}. `), sample.about, ...limit);
    byId("sample-changed").hidden = isAsSample(desk);
    byId("back-to-own").hidden = !listingsOf(deskOf()).some(Boolean);
}

function openDesk(next) {
    if (next === desk)
        return;
    desk = next;
    sides.forEach((side, i) => side.show(desk.versions[i]));
    setOptions(desk.options);
    hadOwnListing = hasOwnListing();
    showTabsOf(desk.sample);
    forgetReports();
    describeSample();
}

// A sample's options are for its listings. They go when the user's own come, and return with Undo.
function fitSampleOptions() {
    const hasOwn = hasOwnListing(), options = readOptions();
    if (hasOwn !== hadOwnListing)
        for (const [name, value] of Object.entries(desk.sample.options))
            options[name] = hasOwn ? options[name] === value ? "" : options[name] : options[name] || value;
    hadOwnListing = hasOwn;
    setOptions(options);
}

function noteChange() {
    desk.options = readOptions();
    forgetReports();
    describeSample();
    clearTimeout(keeping);
    keeping = setTimeout(keepDesks, KEEP_MILLISECONDS);
}

function onEdit() {
    if (desk.sample)
        fitSampleOptions();
    noteChange();
    visit("listings");
}

// A report that was in view is made anew, in its entry of the history.
function changeBoth(change) {
    const wantsReport = currentView.job || isRunning(), replaces = Boolean(currentView.job);
    change();
    noteChange();
    if (wantsReport)
        start(replaces);
}

function swap() {
    swapPairOption();
    desk.versions.reverse();
    sides.forEach((side, i) => side.show(desk.versions[i]));
}

function restoreSample() {
    listingsOfSample(desk.sample).forEach((listing, i) => sides[i].put(listing));
    setOptions(desk.sample.options);
    hadOwnListing = false;
}

async function readFiles(files) {
    const listings = [];
    for (const file of files) {
        if (file.type.startsWith("image/"))
            return showProblem(`${file.name} is a picture. ptxdiff needs the text of a listing.`);
        try {
            listings.push(await listingOfFile(file));
        } catch {
            return showProblem(`${file.name}: cannot read: it is a folder, or it is locked or gone`);
        }
    }
    return listings;
}

// Of two files the older is A. Only a file that is aimed at one of its boxes joins a sample. Files that
// complete a pair start the comparison.
async function takeFiles(files, side) {
    if (files.length > 2)
        return showProblem(`ptxdiff compares two files, and these are ${files.length}.`);
    const listings = await readFiles(files.sort((a, b) => a.lastModified - b.lastModified || a.name.localeCompare(b.name)));
    if (!listings?.length)
        return;
    if (desk.sample && (listings.length === 2 || !side))
        visit("listings", null);
    const hadPair = filledSides().length === 2, targets = listings.length === 2 ? sides : [side ?? sideForOneFile()];
    listings.forEach((listing, i) => targets[i].put(listing));
    onEdit();
    if (filledSides().length === 2 && (listings.length === 2 || !hadPair))
        start();
}

// ---- Starting ----

function listen() {
    byId("listings").onsubmit = event => {
        event.preventDefault();
        start();
    };
    byId("options").oninput = () => {
        noteChange();
        visit("listings");
    };
    byId("swap-listings").onclick = byId("swap-report").onclick = () => changeBoth(swap);
    byId("restore-sample").onclick = () => changeBoth(restoreSample);
    byId("save-html").onclick = () => save("html");
    byId("save-yaml").onclick = () => save("yaml");
    byId("cancel").onclick = cancelRun;
    listenForDrops(window);
    addEventListener("keydown", onKey);
    addEventListener("popstate", followAddress);
    document.addEventListener("visibilitychange", keepDesks); // a phone ends a tab without notice
    addEventListener("beforeunload", event => keepDesks() || event.preventDefault());
}

// What another version of this page has stored may not be readable.
loadDesks().catch(() => []).then(lost => {
    followAddress();
    listen();
    if (lost.length)
        showProblem(`${lost.join(" and ")}: too large to keep over a reload; give it again.`);
});
