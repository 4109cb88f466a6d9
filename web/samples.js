// The menu of samples. Each is a link, so a teacher can hand out its address.
/* global packed, byId, make */
"use strict";

function addSampleMenu() {
    const menu = byId("samples").firstElementChild;
    const linkTo = (sample, ...content) => make("a", {href: `#${sample.folder}`}, ...content);
    for (const group of new Set(packed.samples.map(sample => sample.group))) {
        const links = packed.samples.filter(sample => sample.group === group)
            .map(sample => linkTo(sample, make("code", {}, sample.name), sample.about));
        menu.append(make("h3", {}, group), make("div", {className: "sample-group"}, ...links));
    }
    for (const sample of packed.samples.filter(({group}) => group === packed.samples[0].group))
        byId("featured").append(Object.assign(linkTo(sample, sample.name), {title: sample.about}));
}

for (const name of ["samples", "licences"]) {
    const dialog = byId(name);
    byId(`open-${name}`).onclick = () => dialog.showModal();
    dialog.onclick = ({target}) => {
        if (target === dialog || target.closest("a")) // the article covers all but the backdrop
            dialog.close();
    };
}
addSampleMenu();
