// A desk is what the user has in hand: {sample, versions, options}, with the versions of each box. The
// user's own listings have one, and so has each sample, so none displaces another. They outlive a
// reload in the tab's session storage, and go with the tab.
/* global packed, Versions, listingOfText, storedForm, listingOfStored */
/* exported deskOf, listingsOf, listingsOfSample, isAsSample, loadDesks, keepDesks */
"use strict";

const STORAGE_KEY = `ptxdiff ${location.pathname}`;
const MILESTONES_TO_TRY = [20, 4, 1, 0];
const desks = new Map(); // by the sample's folder, or ""

const listingsOf = desk => desk.versions.map(versions => versions.current.listing);

function listingsOfSample({files}) {
    return [0, 1].map(i => files[i] ? listingOfText(files[i].text, {name: files[i].name, isSample: true}) : null);
}

function deskOf(sample) {
    const folder = sample?.folder ?? "", listings = () => sample ? listingsOfSample(sample) : [null, null];
    if (!desks.has(folder))
        desks.set(folder, {sample, versions: listings().map(listing => new Versions([{listing}])), options: {...sample?.options}});
    return desks.get(folder);
}

function isAsSample(desk) {
    const {files, options} = desk.sample;
    return listingsOf(desk).every((listing, i) => listing ? files[i] && listing.raw === files[i].text : !files[i])
        && Object.keys({...options, ...desk.options}).every(name => (options[name] ?? "") === (desk.options[name] ?? ""));
}

function storedVersions(versions, milestones, longest) {
    const {all, index} = versions.milestones(milestones);
    const form = listing => storedForm((listing.packed ?? listing.raw ?? "").length > longest ? {name: listing.name} : listing);
    return {index, all: all.map(({listing}) => listing && form(listing))};
}

function tryToStore(milestones, longest) {
    const stored = [...desks]
        .filter(([, desk]) => !desk.sample || !isAsSample(desk) || desk.versions.some(({all}) => all.length > 1))
        .map(([folder, {options, versions}]) => ({folder, options, versions: versions.map(own => storedVersions(own, milestones, longest))}));
    try {
        sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
        return stored;
    } catch {
        return null; // it is full, or the browser allows none
    }
}

// Where room is short, old versions go first and then long listings. Returns whether all that is in the
// boxes is kept, but for files, which can be chosen again.
function keepDesks() {
    const attempts = [...MILESTONES_TO_TRY.map(count => [count, Infinity]), [0, 1 << 20], [0, 1 << 16]];
    for (const attempt of attempts) {
        const stored = tryToStore(...attempt);
        if (stored)
            return stored.every(desk => desk.versions.every(({all, index}) => !all[index]?.isLost || all[index].name));
    }
    return [...desks.values()].every(desk => listingsOf(desk).every(listing => !listing || listing.name));
}

function readStorage() {
    try {
        return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? [];
    } catch {
        return [];
    }
}

// Gives the names of the listings that the boxes had, and that were not kept.
async function loadDesks() {
    const lost = [];
    for (const {folder, options, versions} of readStorage()) {
        const desk = {sample: packed.samples.find(sample => sample.folder === folder), options, versions: []};
        for (const {all, index} of versions) {
            const listings = await Promise.all(all.map(stored => stored && !stored.isLost ? listingOfStored(stored) : null));
            desk.versions.push(new Versions(listings.map(listing => ({listing})), index));
            if (all[index]?.isLost)
                lost.push(all[index].name ?? "What you pasted");
        }
        desks.set(folder, desk);
    }
    return lost;
}
