// The tabs, and what they show: the listings, then the reports on them, then a sample's source.
// A view is {name, element, tab}. That of a report also has the `job` that made it, and its `html`.
/* global byId, make, addressOf */
/* exported listingsView, currentView, viewNamed, showView, addReport, dropReports, showTabsOf */
"use strict";

const views = [];
let currentView = null;
let sampleOfTabs = null;

const viewNamed = name => views.find(view => view.name === name);

function addView(name, title, element) {
    const view = {name, element, tab: make("a", {href: `#${addressOf(sampleOfTabs, name)}`}, title)};
    element.inert = true;
    byId("views").append(element);
    byId("tabs").insertBefore(view.tab, viewNamed("source")?.tab ?? null);
    views.push(view);
    byId("tabs").hidden = views.length < 2;
    return view;
}

function showView(shown) {
    currentView = shown;
    for (const view of views) {
        view.element.inert = view !== shown;
        view.tab.ariaCurrent = view === shown;
    }
    byId("report-actions").hidden = !shown.job;
    byId("swap-report").hidden = !shown.job || shown.job.files.length < 2;
}

function dropViews(isUnwanted) {
    for (const view of views.filter(isUnwanted)) {
        view.element.remove();
        view.tab.remove();
        views.splice(views.indexOf(view), 1);
    }
    byId("tabs").hidden = views.length < 2;
    if (!views.includes(currentView))
        showView(listingsView);
}

const dropReports = () => dropViews(view => view.job);

// The report's script finds its address on the frame, and then uses this page's history.
function addReport(job, html, srcdoc) {
    const frame = make("iframe", {title: job.title, srcdoc});
    frame.dataset.address = addressOf(sampleOfTabs, job.view);
    return Object.assign(addView(job.view, job.title, frame), {job, html});
}

// Each line has its number in the file, which is the one that reports cite.
function sourceOf(sample) {
    const lines = sample.source.map(([number, text]) => {
        const line = make("span", {}, `${text}\n`);
        line.dataset.line = number;
        return line;
    });
    return make("pre", {className: "source", tabIndex: 0}, ...lines);
}

// Leaves no report. Without a sample it leaves only the listings.
function showTabsOf(sample) {
    sampleOfTabs = sample;
    dropViews(view => view !== listingsView);
    listingsView.tab.href = `#${addressOf(sample, "listings")}`;
    if (sample)
        addView("source", "CUDA source", sourceOf(sample));
}

const listingsView = addView("listings", "Listings", byId("listings"));
showView(listingsView);
