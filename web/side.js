// One of the two boxes. It shows the current one of some Versions, and turns what the user does into
// new ones. It has its own Undo, since the browser's knows nothing of Clear, files and line ends.
/* global byId, counted, listingOfText, spliced, isEditable */
/* exported Side */
"use strict";

const INVITATION = "Paste PTX here, or drop a file.\n\n" +
    "A fragment, cuobjdump output, an object file or a fat binary will do too.";
const NOT_TEXT = "This file is not UTF-8 text, so it is not shown. ptxdiff looks for the PTX in it.";

// The part of `before` that an edit replaced, and what with. The caret stands at the end of that.
function findEdit(before, after, caret) {
    let start = 0, tail = 0;
    while (tail < Math.min(before.length, after.length - caret) && before.at(-1 - tail) === after.at(-1 - tail))
        tail++;
    while (start < Math.min(before.length, after.length) - tail && before[start] === after[start])
        start++;
    return {start, end: before.length - tail, inserted: after.slice(start, after.length - tail)};
}

function describeListing(listing) {
    const remark = isEditable(listing) ? listing.raw.includes("\r\n") && "lines end in CRLF"
        : listing.text && (listing.data.size > 2 * listing.text.length ? "its start is shown" : "read-only");
    const origin = listing.name ?? (listing.isSample ? "edited" : "pasted");
    return `${origin}, ${counted(listing.data.size, "byte")}${remark ? `; ${remark}` : ""}`;
}

class Side {
    constructor(element, {onEdit, onFiles}) {
        element.append(byId("side").content.cloneNode(true));
        const part = selector => element.querySelector(selector);
        Object.assign(this, {element, onEdit, onFiles, part, letter: element.dataset.side, box: part("textarea")});
        part("h3").textContent = this.letter;
        this.box.ariaLabel = `Listing ${this.letter}`;
        this.addButtons();
        this.box.onbeforeinput = event => this.beforeInput(event);
        this.box.oninput = () => this.takeTyping();
        this.box.onpaste = event => this.takePaste(event);
        this.box.onscroll = () => this.placeNumbers();
        element.onkeydown = event => this.takeKey(event);
    }

    addButtons() {
        const picker = this.part("input");
        picker.onchange = () => {
            this.onFiles([...picker.files], this);
            picker.value = "";
        };
        for (const [name, label, onclick] of [
            ["undo", "Undo in", () => this.step(-1)], ["redo", "Redo in", () => this.step(1)],
            ["clear", "Clear", () => this.replace(null)], ["choose", "Choose a file for", () => picker.click()],
        ])
            Object.assign(this.part(`.${name}`), {ariaLabel: `${label} ${this.letter}`, onclick});
    }

    get listing() {
        return this.versions.current.listing;
    }

    show(versions) {
        this.versions = versions;
        this.refresh();
        this.box.scrollTo(0, 0);
    }

    refresh() {
        const {listing, box, part} = this, text = listing?.text ?? "", {caret = 0} = this.versions.current;
        if (box.value !== text) {
            box.value = text;
            box.setSelectionRange(caret, caret);
            this.scrollToLine(text.slice(0, caret).split("\n").length);
        }
        box.readOnly = Boolean(listing) && !isEditable(listing);
        box.placeholder = box.readOnly ? NOT_TEXT : INVITATION;
        part(".caption").textContent = listing ? describeListing(listing) : this.element.dataset.role;
        part(".clear").disabled = !listing;
        part(".undo").disabled = !this.versions.canStep(-1);
        part(".redo").disabled = !this.versions.canStep(1);
        this.numberLines(text ? text.split("\n").length : 0);
    }

    numberLines(count) {
        if (count !== this.lineCount)
            this.part(".numbers pre").textContent = Array.from({length: count}, (_, i) => i + 1).join("\n");
        this.lineCount = count;
        this.part(".numbers").style.width = count ? `${String(count).length + 2}ch` : 0;
        this.placeNumbers();
    }

    placeNumbers() {
        this.part(".numbers pre").style.translate = `0 ${-this.box.scrollTop}px`;
    }

    // ---- Changes ----

    // The button that was pressed may now be disabled.
    changed() {
        const hadFocus = this.element.contains(document.activeElement);
        this.refresh();
        this.onEdit();
        if (hadFocus && !document.activeElement.matches("#sides :enabled"))
            this.box.focus();
    }

    // Without telling anyone, for those who change both sides at once.
    put(listing) {
        this.versions.add({listing});
        this.show(this.versions);
    }

    replace(listing, caret) {
        this.versions.add({listing, caret});
        this.changed();
    }

    edit(start, end, inserted, run) {
        const {listing} = this;
        if (!listing || !isEditable(listing) || (start === 0 && end === listing.text.length))
            return this.replace(listingOfText(inserted), run === "pasting" ? 0 : inserted.length);
        const caret = start + inserted.replace(/\r\n/g, "\n").length;
        this.versions.add({listing: spliced(listing, start, end, inserted), caret, run}, this.caretBefore);
        this.changed();
    }

    step(direction) {
        if (!this.versions.canStep(direction))
            return;
        const {caret} = this.versions.current;
        this.versions.step(direction);
        this.versions.current.caret = this.versions.current.caret ?? caret;
        this.changed();
    }

    takeKey(event) {
        const direction = {z: event.shiftKey ? 1 : -1, y: 1}[event.key.toLowerCase()];
        if (direction && (event.ctrlKey || event.metaKey) && !event.altKey) {
            event.preventDefault();
            this.step(direction);
        }
    }

    beforeInput(event) {
        const direction = {historyUndo: -1, historyRedo: 1}[event.inputType];
        this.selection = [this.box.selectionStart, this.box.selectionEnd];
        this.caretBefore = this.selection[0] === this.selection[1] ? this.selection[0] : null;
        if (direction) {
            event.preventDefault();
            this.step(direction);
        }
    }

    takeTyping() {
        const before = this.listing?.text ?? "", {value, selectionEnd} = this.box;
        const isWhole = this.selection?.[0] === 0 && this.selection[1] === before.length;
        const {start, end, inserted} = isWhole ? {start: 0, end: before.length, inserted: value} : findEdit(before, value, selectionEnd);
        this.selection = null;
        this.edit(start, end, inserted, !inserted ? "deleting" : start === end ? "typing" : "replacing");
    }

    // A word processor or a browser copies a picture with the text, and a file manager a name with the file.
    takePaste(event) {
        const text = event.clipboardData.getData("text/plain");
        const files = [...event.clipboardData.files].filter(file => !text || !file.type.startsWith("image/"));
        event.preventDefault();
        if (files.length)
            this.onFiles(files, this);
        else if (text)
            this.edit(this.box.selectionStart, this.box.selectionEnd, text, "pasting");
    }

    // ---- Lines ----

    hasLine(number) {
        return number <= this.lineCount;
    }

    scrollToLine(number) {
        const {box} = this, height = parseFloat(getComputedStyle(box).lineHeight), top = (number - 1) * height;
        if (top < box.scrollTop || top + 2 * height > box.scrollTop + box.clientHeight)
            box.scrollTo(0, top + height - box.clientHeight / 2);
    }

    selectLine(number) {
        const lines = this.box.value.split("\n");
        const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
        this.box.focus();
        this.box.setSelectionRange(start, start + lines[number - 1].length);
        this.box.scrollIntoView({block: "nearest"});
        this.scrollToLine(number);
    }
}
