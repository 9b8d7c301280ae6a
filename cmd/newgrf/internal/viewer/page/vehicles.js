// The list of vehicles, and the search over it.

import {byId, el, fill, fits, plural, shortcut, span} from './dom.js';
import {ask, change, loadQuery, state} from './state.js';

const search = byId('search'), list = byId('vehicles');

let rows = [], matching = [], active, shown;

export function showVehicles(vehicles, build) {
  rows = vehicles.map(vehicle => ({
    id: vehicle.id,
    text: `${vehicle.name} ${vehicle.kind} ${vehicle.number} ${vehicle.year} ${vehicle.cargoes}`.toLowerCase(),
    element: row(vehicle, build),
  }));
  active = shown = undefined;
  fill(list, rows.map(row => row.element));
  filter();
}

function row(vehicle, build) {
  const onclick = event => pick(vehicle.id, event.shiftKey || event.target.matches('.couple'));
  return el('li', {id: `vehicle-${vehicle.id}`, role: 'option', onclick},
    span('thumbnail', el('img', {loading: 'lazy', alt: '', src: `api/thumbnail?${loadQuery({id: vehicle.id, build})}`})),
    span('words', span('name', vehicle.name), span('quiet', `${vehicle.kind} ${vehicle.number} · ${vehicle.year}`)),
    vehicle.kind === 'train' && el('span', {className: 'couple', title: 'Couple to the consist', ariaHidden: true}, '+'));
}

function filter() {
  for (const row of rows) row.element.hidden = !fits(row.text, search.value);
  matching = rows.filter(row => !row.element.hidden);
  byId('found').textContent = (matching.length < rows.length ? `${matching.length} of ` : '') + plural(rows.length, 'vehicle');
}

// activate moves the keyboard's place in the list.
function activate(row) {
  active?.element.classList.remove('active');
  active = row;
  active?.element.classList.add('active');
  active?.element.scrollIntoView({block: 'nearest'});
  search.setAttribute('aria-activedescendant', active?.element.id ?? '');
}

// markVehicle marks the vehicle that is being explained.
export function markVehicle(id) {
  if (shown?.id === id) return;
  if (shown) shown.element.ariaSelected = false;
  shown = rows.find(row => row.id === id);
  if (!shown) return;
  shown.element.ariaSelected = true;
  const top = shown.element.offsetTop;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight) list.scrollTop = top - list.clientHeight / 2;
}

// picks keeps quick choices in their order.
let picks = Promise.resolve();

function pick(id, couple) {
  picks = picks.then(async () => {
    const vehicle = await ask('reference', loadQuery({id}));
    const ahead = couple && state.get('consist');
    change(ahead ? {consist: `${ahead}, ${vehicle}`, position: 'last'} : {consist: vehicle, position: ''});
  }).catch(() => change({}, {replace: true})); // showing the state again brings up the reason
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
    pick(active.id, event.shiftKey);
  } else if (event.key === 'Escape' && !search.value) {
    byId('stage').focus();
  }
};

shortcut('/', () => {
  search.focus();
  search.select();
});
