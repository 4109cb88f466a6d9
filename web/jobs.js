// What the program is asked to do with the listings. A job is one of COMMANDS with `files` and `options`.
/* global make, runProgram, optionsFor */
/* exported commandsFor, jobsFor, runJob, hasOnlyMachineCode, download */
"use strict";

const COMMANDS = {
    compare: {words: [], view: "comparison", title: "Comparison", doing: "Comparing"},
    profile: {words: ["profile"], view: "profile", title: "Profile", doing: "Profiling"},
    check: {words: ["check"], always: ["--no-ptxas"], view: "check", title: "Check", doing: "Checking"},
};

const commandsFor = sides => sides.length === 1 ? ["profile", "check"] : ["compare"];

// In the profile of a file that has no PTX, and so no check.
const hasOnlyMachineCode = html => html.includes("<a id=machine-code>");

// Two files of one name go into folders. "./" keeps a name from being read as a command or an option.
function filesOf(sides) {
    const letterOf = side => side.letter.toLowerCase();
    const names = sides.map(side => side.listing.name || `${letterOf(side)}.ptx`);
    return sides.map((side, i) => {
        const name = names[0] === names[1] ? `${letterOf(side)}/${names[i]}` : names[i];
        return {side, name, operand: /^-|^[a-z]+$/.test(name) ? `./${name}` : name, data: side.listing.data};
    });
}

// A sample whose finding takes the assembler has its lesson instead.
function jobsFor(sides, sample) {
    const files = filesOf(sides);
    const jobs = commandsFor(sides).map(command => ({...COMMANDS[command], files, options: optionsFor(command)}));
    if (sample?.command)
        jobs.push({words: ["explain", sample.name], view: "lesson", title: "Lesson", doing: "Explaining", files: [], options: []});
    return jobs;
}

// Gives {status, report, message}, or null if the run is cancelled.
function runJob(job, format) {
    const operands = job.files.map(file => file.operand);
    const words = [...job.words, ...job.always ?? [], ...job.options, "--format", format, ...operands];
    return runProgram(`${job.doing} ${operands.join(" and ")}`, words, job.files.map(({name, data}) => ({name, data})));
}

function download(job, report, extension) {
    const stems = job.files.map(({name}) => name.replace(/\.ptx$/i, "").replace("/", "-"));
    const href = URL.createObjectURL(report);
    make("a", {href, download: `${[stems.join("-vs-"), ...job.words].filter(Boolean).join("-")}.${extension}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
