// What the scripts of a report share. html_frame.c joins them into one. Without them the page still
// shows everything, and links work.
/* exported all, make, button */
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const button = (label, onclick, className = "") => make("button", {onclick, className}, label);
