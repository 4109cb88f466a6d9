// Runs the program off the main thread, and shows how far it is. A run has a worker to itself:
// ending the worker cancels the run, and gives back its memory.
/* global packed, byId, unzipped */
/* exported runProgram, cancelRun, isRunning */
"use strict";

const QUIET_MILLISECONDS = 200; // a shorter run shows no progress
const workerAddress = URL.createObjectURL(new Blob([packed.worker], {type: "text/javascript"}));
let compiled = null;
let finishRun = null;

const compile = async () => WebAssembly.compile(await unzipped(packed.wasm).arrayBuffer());

// Returns the function that ends the showing.
function showWork(title, progress) {
    const start = performance.now(), bar = byId("work").querySelector("progress");
    const timer = setInterval(() => {
        const parts = [`${Math.floor((performance.now() - start) / 1000)} s`];
        bar.removeAttribute("value");
        if (progress.count > 1) {
            bar.value = progress.done / progress.count;
            parts.push(`${progress.done} of ${progress.count} done`);
        }
        byId("work").hidden = false;
        if (!byId("work-title").textContent) {
            byId("work-title").textContent = title;
            byId("work").scrollIntoView({block: "nearest"}); // a low window scrolls as a whole
        }
        byId("work-detail").textContent = parts.join(", ");
    }, QUIET_MILLISECONDS);
    return () => {
        clearInterval(timer);
        byId("work").hidden = true;
        byId("work-title").textContent = "";
    };
}

const crashed = reason => ({report: null, message: `ptxdiff: stopped in this browser: ${reason}`});

const isRunning = () => finishRun !== null;

function cancelRun() {
    if (finishRun)
        finishRun(null);
}

// Cancels any earlier run. Gives {status, report, message}, or null if this one is cancelled.
function runProgram(title, words, files) {
    cancelRun();
    return new Promise(resolve => {
        const worker = new Worker(workerAddress), progress = {};
        const hideWork = showWork(title, progress);
        const finish = finishRun = result => {
            if (finishRun !== finish)
                return;
            finishRun = null;
            worker.terminate();
            hideWork();
            resolve(result);
        };
        worker.onerror = event => finish(crashed(event.message));
        worker.onmessage = ({data}) => data.progress ? Object.assign(progress, data.progress)
            : finish(data.result || crashed(data.crash));
        Promise.resolve()
            .then(() => compiled = compiled || compile())
            .then(code => worker.postMessage({code, words, files}))
            .catch(error => finish(crashed(error.message)));
    });
}
