// The page's address: #[SAMPLE/][VIEW[/PLACE]], as in #hazards/bank-conflict/comparison/f1-b45. The place
// is an id in a report. Without a view, a sample shows its main report, and the user's own desk its boxes.
/* global packed */
/* exported readAddress, addressOf, samplesLike */
"use strict";

const VIEW_NAMES = ["listings", "comparison", "profile", "check", "lesson", "source"];

const addressOf = (sample, view) => [sample?.folder, view].filter(Boolean).join("/");

// Null if it leads nowhere.
function readAddress() {
    const path = location.hash.slice(1).replace(/\/$/, "");
    const sample = packed.samples.find(({folder}) => `${path}/`.startsWith(`${folder}/`));
    const [view, place, ...rest] = path.slice(sample ? sample.folder.length + 1 : 0).split("/");
    if (rest.length || (view && !VIEW_NAMES.includes(view)) || (!sample && ["lesson", "source"].includes(view)))
        return null;
    return {sample, view: view || (sample ? null : "listings"), place};
}

// Those whose names have the most words in common with the address, by their first letters.
function samplesLike(address) {
    const stemsOf = text => (text.toLowerCase().match(/[a-z]{3,}/g) ?? []).map(word => word.slice(0, 4));
    const stems = stemsOf(address), score = sample => stemsOf(sample.name).filter(stem => stems.includes(stem)).length;
    const best = Math.max(1, ...packed.samples.map(score));
    return packed.samples.filter(sample => score(sample) === best).slice(0, 3);
}
