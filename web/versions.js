// All that one box has held. Undo and Redo walk along it, and nothing ever drops out: a change after an
// Undo goes to its end. A version is {listing, caret, run}. `run` names the kind of a small edit.
/* exported Versions */
"use strict";

class Versions {
    constructor(all, index = all.length - 1) {
        Object.assign(this, {all, index});
    }

    get current() {
        return this.all[this.index];
    }

    canStep(direction) {
        return this.index + direction in this.all;
    }

    step(direction) {
        this.index += direction;
    }

    // Typing that goes on where the last left off is one step, and so is deleting.
    add(version, caretBefore) {
        const {current, all} = this, isLast = !this.canStep(1);
        if (isLast && ["typing", "deleting"].includes(version.run) && version.run === current.run && caretBefore === current.caret)
            all.pop();
        else if (!isLast)
            all.push({...current, run: undefined});
        this.index = all.push(version) - 1;
    }

    // The current version, and the latest `most` of those that were not just edited a little further.
    milestones(most) {
        const others = this.all.filter((version, i) => i !== this.index && !this.all[i + 1]?.run);
        const kept = new Set([this.current, ...others.slice(Math.max(others.length - most, 0))]);
        const all = this.all.filter(version => kept.has(version));
        return new Versions(all, all.indexOf(this.current));
    }
}
