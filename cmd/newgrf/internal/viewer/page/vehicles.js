// The list of vehicles, and the search over it. A set can have thousands, so
// only the rows in sight are on the page.

import {byId, el, fits, plural, shortcut, span} from './dom.js';
import {ask, change, loadQuery, state} from './state.js';

const search = byId('search'), list = byId('vehicles');

const rowHeight = 56, spareRows = 8;
// A row that scrolls out of sight within so many milliseconds asks for no picture.
const thumbnailDelay = 80;

let vehicles = [], matching = [], rows = new Map(), loaded, active, shown;

list.style.setProperty('--row', `${rowHeight}px`);

export function showVehicles(all, build) {
  vehicles = all.map(vehicle => ({
    ...vehicle, text: `${vehicle.name} ${vehicle.kind} ${vehicle.number} ${vehicle.year} ${vehicle.cargoes}`.toLowerCase(),
  }));
  loaded = loadQuery({build});
  active = shown = undefined;
  filter();
}

function filter() {
  matching = vehicles.filter(vehicle => fits(vehicle.text, search.value));
  byId('found').textContent = (matching.length < vehicles.length ? `${matching.length} of ` : '') + plural(vehicles.length, 'vehicle');
  list.style.setProperty('--rows', matching.length);
  showRows();
}

// showRows leaves in place the rows that stay in sight, so that a click on one is not lost.
function showRows() {
  const first = Math.max(Math.floor(list.scrollTop / rowHeight) - spareRows, 0);
  const inSight = matching.slice(first, first + Math.ceil(list.clientHeight / rowHeight) + 2 * spareRows);
  for (const [vehicle, element] of rows) {
    if (!inSight.includes(vehicle)) element.remove();
  }
  rows = new Map(inSight.map(vehicle => [vehicle, rows.get(vehicle) ?? row(vehicle)]));
  inSight.forEach((vehicle, i) => {
    const element = rows.get(vehicle);
    Object.assign(element, {ariaSelected: vehicle === shown, ariaPosInSet: first + i + 1, ariaSetSize: matching.length});
    element.classList.toggle('active', vehicle === active);
    element.style.top = `${(first + i) * rowHeight}px`;
    if (list.children[i] !== element) list.insertBefore(element, list.children[i]);
  });
}

list.onscroll = showRows;
new ResizeObserver(showRows).observe(list);

function row(vehicle) {
  const onclick = event => pick(vehicle.id, event.shiftKey || event.target.matches('.couple'));
  const thumbnail = el('img', {alt: '', fetchPriority: 'low'});
  setTimeout(() => {
    if (thumbnail.isConnected) thumbnail.src = `api/thumbnail?id=${vehicle.id}&${loaded}`;
  }, thumbnailDelay);
  return el('li', {id: `vehicle-${vehicle.id}`, role: 'option', title: vehicle.name, onclick},
    span('thumbnail', thumbnail),
    span('words', span('name', vehicle.name), span('quiet', `${vehicle.kind} ${vehicle.number} · ${vehicle.year}`)),
    vehicle.kind === 'train' && el('span', {className: 'couple', title: 'Couple to the consist', ariaHidden: true}, '+'));
}

// activate moves the keyboard's place in the list.
function activate(vehicle) {
  active = vehicle;
  const top = Math.max(matching.indexOf(active), 0) * rowHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight - list.clientHeight), top);
  showRows();
  search.setAttribute('aria-activedescendant', rows.get(active)?.id ?? '');
}

// markVehicle marks the vehicle that is being explained.
export function markVehicle(id) {
  if (shown?.id === id) return;
  shown = vehicles.find(vehicle => vehicle.id === id);
  const top = matching.indexOf(shown) * rowHeight;
  const isOutOfSight = top + rowHeight < list.scrollTop || top > list.scrollTop + list.clientHeight;
  if (top >= 0 && isOutOfSight) list.scrollTop = top - list.clientHeight / 2;
  showRows();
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
