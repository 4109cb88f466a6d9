// A listing is {data, text}: the bytes that the program reads, and what a box shows of them. It never
// changes. It may also have
//   name      if it is a file's;
//   raw       if it can be edited: `data` as a string, with the line ends that a box would alter;
//   packed    otherwise, in time: `data` compressed into a string;
//   isSample  if it came from a sample, however it was edited since.
/* global CompressionStream, DecompressionStream */
/* exported listingOfText, listingOfFile, spliced, isEditable, storedForm, listingOfStored, unzipped */
"use strict";

const MOST_EDITABLE = 512 * 1024; // a text box is slow with more
const PREVIEW_LENGTH = 16 * 1024;
const MOST_PACKED = 48 << 20; // no more will fit the tab's storage

const shownOf = raw => raw.replace(/\0[\0\s]*$/, "").replace(/\r\n?/g, "\n");
const isEditable = listing => listing.raw !== undefined;

function unzipped(base64) {
    const text = atob(base64), bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++)
        bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

async function zipped(data) {
    const blob = await new Response(data.stream().pipeThrough(new CompressionStream("gzip"))).blob();
    return new Promise(resolve => Object.assign(new FileReader(), {
        onload: ({target}) => resolve(target.result.slice(target.result.indexOf(",") + 1)),
    }).readAsDataURL(blob));
}

function readOnlyListing(listing) {
    if (listing.data.size <= MOST_PACKED)
        zipped(listing.data).then(packed => listing.packed = packed, () => null);
    return listing;
}

// Null for no text at all.
function listingOfText(raw, {name, isSample} = {}) {
    const data = new Blob([raw]);
    if (raw.length > MOST_EDITABLE)
        return readOnlyListing({name, data, text: shownOf(raw.slice(0, PREVIEW_LENGTH))});
    return raw || name ? {name, isSample, data, raw, text: shownOf(raw)} : null;
}

// All but a huge file is copied, and so outlives the build that overwrites it. A small one can be edited,
// if that leaves all its other bytes as they are.
async function listingOfFile(file) {
    const {name} = file, isSmall = file.size <= MOST_EDITABLE;
    const data = file.size <= MOST_PACKED ? new Blob([await file.arrayBuffer()]) : file;
    const start = await (isSmall ? data : data.slice(0, PREVIEW_LENGTH)).arrayBuffer();
    const raw = new TextDecoder("utf-8", {ignoreBOM: true}).decode(start), text = shownOf(raw);
    if (isSmall && !/[\0\ufffd]/.test(text))
        return listingOfText(raw, {name});
    return readOnlyListing({name, data, text: text.includes("\0") ? "" : text});
}

function rawOffset(raw, shownOffset) {
    let offset = 0;
    for (let i = 0; i < shownOffset; i++)
        offset += raw.startsWith("\r\n", offset) ? 2 : 1;
    return offset;
}

// The listing with a part of its text replaced. New lines end as most of the others do. What is edited
// is no longer the file, and loses its name.
function spliced({raw, isSample}, start, end, inserted) {
    const lineEnd = 2 * (raw.split("\r\n").length - 1) > raw.split("\n").length - 1 ? "\r\n" : "\n";
    const middle = inserted.replace(/\r\n?|\n/g, lineEnd);
    return listingOfText(raw.slice(0, rawOffset(raw, start)) + middle + raw.slice(rawOffset(raw, end)), {isSample});
}

// What JSON can hold of it. One that is not packed has only its name.
function storedForm(listing) {
    const {name, isSample, raw, text, packed} = listing;
    return isEditable(listing) ? {name, isSample, raw} : packed ? {name, text, packed} : {name, isLost: true};
}

async function listingOfStored(stored) {
    return isEditable(stored) ? listingOfText(stored.raw, stored) : {...stored, data: await unzipped(stored.packed).blob()};
}
