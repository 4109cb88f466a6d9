// Runs ptxdiff once, on files that the page hands over. Emscripten's loader stands before this.
/* eslint-env worker */
/* global loadProgram */
"use strict";

const [INPUTS, REPORT] = ["/inputs", "/report"];

// Chromium refuses a file that has changed on disk since it was chosen. Firefox reads what is left of it.
const isLost = ({data}) => data.slice(-1).arrayBuffer().then(end => data.size && !end.byteLength, () => true);

async function run({code, words, files}) {
    for (const file of files)
        if (await isLost(file))
            return {report: null, message: `${file.name}: cannot read: it has changed or is gone; choose it again`};
    const lines = [];
    const program = await new Promise((resolve, reject) => loadProgram({
        instantiateWasm(imports, receive) {
            WebAssembly.instantiate(code, imports).then(receive).catch(reject);
            return {};
        },
        printErr: line => lines.push(line),
    }).then(resolve, reject));
    const {FS} = program;
    FS.mkdir(INPUTS);
    FS.mount(FS.filesystems.WORKERFS, {blobs: files}, INPUTS);
    FS.chdir(INPUTS);
    const status = program.callMain([...words, "--output", REPORT]);
    const report = FS.analyzePath(REPORT).exists ? new Blob([FS.readFile(REPORT)]) : null;
    return {status, report, message: lines.join("\n")};
}

onmessage = ({data}) => run(data).then(
    result => postMessage({result}),
    error => postMessage({crash: String(error && error.message)}));
