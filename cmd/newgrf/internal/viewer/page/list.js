// The list of vehicles and tiles, and the search over it. A set can have thousands, so
// only the rows in sight are on the page.

import {byId, el, fold, plural, shortcut, span} from './dom.js';
import {pick} from './pick.js';
import {loadQuery} from './state.js';

const search = byId('search'), list = byId('things');

const rowHeight = 56, spareRows = 8;
// A row that scrolls out of sight within so many milliseconds asks for no picture.
const thumbnailDelay = 80;

let things = [], matching = [], rows = new Map(), loaded, active, shown;

list.style.setProperty('--row', `${rowHeight}px`);

export function showList(all, build) {
  things = all.map((thing, index) => ({
    ...thing, index, folded: fold(thing.name), text: fold([thing.name, thing.kind, thing.class, thing.number, thing.year, thing.cargoes].join(' ')),
  }));
  loaded = loadQuery({build});
  active = shown = undefined;
  filter();
}

// rank is 0 for the very name that was typed, and more the less of the name it is.
function rank({folded}, typed) {
  const words = typed.split(' ');
  return [folded === typed, folded.startsWith(typed), folded.includes(typed), words.every(word => folded.includes(word)), true].indexOf(true);
}

function filter() {
  const typed = fold(search.value), words = typed.split(' ');
  matching = things.filter(thing => words.every(word => thing.text.includes(word)));
  if (typed) matching.sort((a, b) => rank(a, typed) - rank(b, typed));
  const tiles = things.filter(thing => thing.tile).length, counts = [[things.length - tiles, 'vehicle'], [tiles, 'tile type']];
  byId('found').textContent = (matching.length < things.length ? `${matching.length} of ` : '') + counts.filter(([n]) => n).map(count => plural(...count)).join(' and ');
  list.style.setProperty('--rows', matching.length);
  showRows();
}

// showRows leaves in place the rows that stay in sight, so that a click on one is not lost.
function showRows() {
  const first = Math.max(Math.floor(list.scrollTop / rowHeight) - spareRows, 0);
  const inSight = matching.slice(first, first + Math.ceil(list.clientHeight / rowHeight) + 2 * spareRows);
  for (const [thing, element] of rows) {
    if (!inSight.includes(thing)) element.remove();
  }
  rows = new Map(inSight.map(thing => [thing, rows.get(thing) ?? row(thing)]));
  inSight.forEach((thing, i) => {
    const element = rows.get(thing);
    Object.assign(element, {ariaSelected: thing === shown, ariaPosInSet: first + i + 1, ariaSetSize: matching.length});
    element.classList.toggle('active', thing === active);
    element.style.top = `${(first + i) * rowHeight}px`;
    if (list.children[i] !== element) list.insertBefore(element, list.children[i]);
  });
}

list.onscroll = showRows;
new ResizeObserver(showRows).observe(list);

function row(thing) {
  const onclick = event => pick(thing, event.shiftKey || event.target.matches('.couple'));
  const thumbnail = el('img', {alt: '', fetchPriority: 'low'});
  setTimeout(() => {
    if (thumbnail.isConnected) thumbnail.src = `api/thumbnail?${new URLSearchParams(thing.tile ? {tile: thing.tile} : {id: thing.id})}&${loaded}`;
  }, thumbnailDelay);
  return el('li', {id: `row-${thing.index}`, role: 'option', title: thing.name, onclick},
    span('thumbnail', thumbnail),
    span('words', span('name', thing.name), span('quiet facts', [`${thing.kind} ${thing.number}`, thing.year, thing.class].filter(Boolean).join(' · '))),
    thing.kind === 'train' && el('span', {className: 'couple', title: 'Couple to the consist', ariaHidden: true}, '+'));
}

// activate moves the keyboard's place in the list.
function activate(thing) {
  active = thing;
  const top = Math.max(matching.indexOf(active), 0) * rowHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight - list.clientHeight), top);
  showRows();
  search.setAttribute('aria-activedescendant', rows.get(active)?.id ?? '');
}

// markShown marks the thing that is being explained.
export function markShown({tile, bought}) {
  const isShown = thing => tile ? thing.tile === tile : !thing.tile && thing.id === bought;
  if (shown && isShown(shown)) return;
  shown = things.find(isShown);
  const top = matching.indexOf(shown) * rowHeight;
  const isOutOfSight = top + rowHeight < list.scrollTop || top > list.scrollTop + list.clientHeight;
  if (top >= 0 && isOutOfSight) list.scrollTop = top - list.clientHeight / 2;
  showRows();
}

search.oninput = () => {
  filter();
  activate(search.value ? matching[0] : undefined);
};

search.onkeydown = event => {
  const step = {ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10}[event.key];
  if (step) {
    event.preventDefault();
    activate(matching[Math.min(Math.max(matching.indexOf(active ?? shown) + step, 0), matching.length - 1)]);
  } else if (event.key === 'Enter' && active) {
    pick(active, event.shiftKey);
  } else if (event.key === 'Escape' && !search.value) {
    byId('stage').focus();
  }
};

shortcut('/', () => {
  search.focus();
  search.select();
});
