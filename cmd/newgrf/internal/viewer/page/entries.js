// The vehicles of the consist, with the buttons that change its make-up.

import {byId, el, fill, span} from './dom.js';
import {change, state} from './state.js';

const list = byId('entries');

// entries run ahead of the picture, so that quick clicks add up.
let entries = [], layout;

// identities holds the type that each name last stood for, for when a build renames it.
const identities = new Map();

// known returns those of the consist, as the server takes them.
export function known() {
  const isInUse = name => [name, JSON.stringify(name)].some(text => state.get('consist')?.includes(text));
  return [...identities].filter(([name]) => isInUse(name)).map(pair => ['was', pair.join('\t')]);
}

const write = ({count, vehicle, details}) => [count > 1 ? `${count}x ${vehicle}` : vehicle, ...details.map(detail => detail.text)].join(':');

// written returns the keys of the state that hold the entries.
const written = () => ({consist: entries.map(write).join(', '), bits: entries.flatMap(entry => entry.bits).join()});

// without takes away the details that override a control, in some entries or else in all.
// It returns the change that this makes to the state.
export function without(control, some = entries) {
  const overriding = some.filter(entry => entry.details.some(detail => detail.control === control));
  for (const entry of overriding) entry.details = entry.details.filter(detail => detail.control !== control);
  return overriding.length > 0 ? {consist: written().consist} : {};
}

// setLivery refits one entry.
export function setLivery(index, subtype) {
  without('livery', [entries[index]]);
  if (subtype > 0) entries[index].details.push({text: `subtype=${subtype}`, control: 'livery'});
  change({consist: written().consist});
}

export function showEntries(scene) {
  entries = scene.entries ?? [];
  for (const {name, identity} of entries) {
    if (identity) identities.set(name, identity);
  }
  showRows(entries.length > 1 || entries[0]?.count > 1 || scene.explanation?.kind === 'train');
}

// showRows leaves the buttons in place if only counts have changed, so that no click is lost.
function showRows(isTrain) {
  const wanted = JSON.stringify([isTrain, entries.map(({name, details, flips}) => [name, details, flips])]);
  if (wanted !== layout) fill(list, entries.map((entry, i) => row(entry, i, isTrain)));
  layout = wanted;
  entries.forEach(({count}, i) => {
    list.children[i].querySelector('.count').textContent = isTrain ? `${count} ×` : '';
    const fewer = list.children[i].querySelector('[name$=" fewer"]');
    if (fewer) fewer.ariaDisabled = entries.length === 1 && count === 1;
  });
}

function row({name, details, flips}, i, isTrain) {
  const button = (key, label, text, edit, className = '') => el('button', {name: key, title: label, ariaLabel: label, className, onclick() {
    if (this.ariaDisabled === 'true') return;
    edit(entries[i]);
    entries = entries.filter(entry => entry.count > 0);
    showRows(isTrain);
    change({...written(), position: ''});
  }}, text);
  const toggle = text => entry => {
    const others = entry.details.filter(detail => detail.text !== text);
    entry.details = others.length < entry.details.length ? others : [...others, {text, control: ''}];
  };
  const recount = by => entry => {
    entry.count += by;
    entry.bits = [...entry.bits, ''].slice(0, entry.count);
  };
  return el('li', {},
    span('count'), span('name', name),
    isTrain && [
      i > 0 && button(`${name} forward`, `Move ${name} forward`, '←', entry => entries.splice(i - 1, 2, entry, entries[i - 1])),
      flips && button(`${i} flip`, `Flip ${name}`, '⇄', toggle('flipped')),
      button(`${i} fewer`, `One ${name} fewer`, '−', recount(-1)),
      button(`${i} more`, `One more ${name}`, '+', recount(1)),
    ],
    details.map(({text}) => button(`${i} ${text}`, `Remove ${text}`, text, toggle(text), 'detail')));
}
