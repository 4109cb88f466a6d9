// The options of the command line that the page offers. Each field names the commands that take it.
/* global byId */
/* exported optionsFor, markOptions, readOptions, setOptions, swapPairOption, optionNamedIn, goToOption */
"use strict";

const optionFields = [...byId("options").querySelectorAll("input")];
const takes = (command, field) => field.parentNode.dataset.commands.split(" ").includes(command);
const filledFields = () => optionFields.filter(field => field.value.trim());
const asWord = field => `${field.name}=${field.value.trim()}`;

const optionsFor = command => filledFields().filter(field => takes(command, field)).map(asWord);

// Those with a value stay in sight while the fields are folded away.
function markOptions(commands) {
    const isUsed = field => commands.some(command => takes(command, field));
    byId("options-in-use").textContent = filledFields().map(field => asWord(field) + (isUsed(field) ? "" : " (not used)")).join(" ");
}

const readOptions = () => Object.fromEntries(optionFields.map(field => [field.name, field.value]));

function setOptions(values) {
    optionFields.forEach(field => field.value = values[field.name] || "");
}

function swapPairOption() {
    const field = optionFields.find(({name}) => name === "--pair");
    field.value = field.value.trim().replace(/^([^=]*)=(.*)$/, "$2=$1");
}

// A message names an option, or quotes its value.
const optionNamedIn = message => filledFields().find(field => message.includes(field.name))
    ?? filledFields().find(field => field.value.trim().split("=").some(value => message.includes(`'${value}'`) || message.includes(` ${value};`)));

function goToOption(field) {
    byId("options").open = true;
    field.focus();
    field.select();
}
