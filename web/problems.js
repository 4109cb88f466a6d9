// The strip that says what went wrong, and where to mend it.
/* global byId, make, optionNamedIn, goToOption, samplesLike */
/* exported clearProblem, showProblem, showFailure, showWrongAddress */
"use strict";

// The program's advice is for a terminal. Each of these takes the place of what it matches.
const BROWSER_WORDS = [
    [/\nTry 'ptxdiff --help'\.$/, ""],
    [/^ptxdiff: cannot find \S+ to compile (.*)\. Install .*/s,
     "$1: a browser cannot compile CUDA. Run nvcc -ptx on the source, and give the page the result."],
    [/, which cannot be run: .* or give what/s, ", which a browser cannot run. Give what"],
];

function clearProblem() {
    byId("problem").hidden = true;
    document.querySelectorAll(".at-fault").forEach(element => element.classList.remove("at-fault"));
}

function showProblem(message, ...remedies) {
    byId("problem").hidden = false;
    byId("problem-message").textContent = message;
    byId("remedies").replaceChildren(...remedies);
    byId("problem").scrollIntoView({block: "nearest"}); // a low window scrolls as a whole
}

// Of a run on those files. `showListings` brings the boxes into view.
function showFailure(message, files, showListings) {
    const file = files.find(({operand}) => message.startsWith(`${operand}:`));
    const line = file ? parseInt(message.slice(file.operand.length + 1)) : NaN, option = optionNamedIn(message);
    const remedy = (label, action) => make("button", {onclick: () => (showListings(), action())}, label);
    const remedies = [];
    if (line && file.side.hasLine(line))
        remedies.push(remedy(`Go to line ${line}`, () => file.side.selectLine(line)));
    else if (option)
        remedies.push(remedy(`Go to ${option.name}`, () => goToOption(option)));
    showProblem(BROWSER_WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), message), ...remedies);
    (line || !option ? file?.side.element : option)?.classList.add("at-fault");
}

function showWrongAddress() {
    showProblem(`There is no sample at ${location.hash}.`,
        ...samplesLike(location.hash).map(({folder}) => make("a", {href: `#${folder}`}, folder)),
        make("button", {onclick: () => byId("open-samples").click()}, "All samples"));
}
