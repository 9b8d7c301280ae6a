// Moves sprites with the arrow keys, and reads off their new offsets. Nudges are
// no part of the address: the next build has them in it, or has no use for them.

import {byId, el, fill, span} from './dom.js';
import {placeName} from './names.js';
import {refresh} from './state.js';

const choice = byId('moving');

// mostLines is how many sprites have their offsets shown before they are moved.
const mostLines = 2;

// nudges holds how far each sprite is moved, in pixels at 4×.
const nudges = new Map();
// onScreen is the size at 4× of one of the picture's pixels.
let movable = [], onScreen;

export const nudgeQuery = () => [...nudges].map(([id, {x, y}]) => ['nudge', `${id},${x},${y}`]);

export const clearNudges = () => nudges.clear();

const chosen = () => movable.filter(sprite => !choice.value || String(sprite.id) === choice.value);
const finest = sprites => Math.min(...sprites.flatMap(sprite => sprite.offsets.map(offset => offset.pixel)));
const title = ({number, source}) => `#${number}${source?.name ? ` ${source.name}` : ''}`;
const signed = n => n > 0 ? `+${n}` : n;

export function showOffsets(scene) {
  const before = choice.value;
  movable = scene.movable;
  onScreen = {'4x': 1, '2x': 2}[scene.zoom] ?? 4;
  byId('nudge').hidden = movable.length === 0;
  fill(choice, new Option(`All ${movable.length} sprites`, ''), movable.map(sprite => new Option(title(sprite), sprite.id)));
  choice.value = before;
  if (choice.selectedIndex < 0) choice.selectedIndex = 0;
  choice.hidden = movable.length < 2;
  showChosen();
}

function showChosen() {
  const isWorthALine = sprite => nudges.has(sprite.id) || chosen().length <= mostLines;
  fill(byId('offsets'), chosen().filter(isWorthALine).map(line));
  byId('unnudge').disabled = nudges.size === 0;
}

function line(sprite) {
  const by = nudges.get(sprite.id);
  const offsets = sprite.offsets.map(({pixel, x, y}) => {
    const dx = Math.trunc(by?.x / pixel), dy = Math.trunc(by?.y / pixel);
    const moved = (dx || dy) ? [' → ', span('value', `${x + dx}, ${y + dy}`), ` (${signed(dx)}, ${signed(dy)})`] : [];
    return el('code', {}, span('quiet', `${4 / pixel}×: `), `${x}, ${y}`, moved);
  });
  return el('li', {title: sprite.source ? placeName(sprite.source) : sprite.file}, span('quiet', `Offsets of ${title(sprite)}`), offsets);
}

function move(dx, dy) {
  const step = Math.max(finest(chosen()), onScreen);
  for (const {id} of chosen()) {
    const {x, y} = nudges.get(id) ?? {x: 0, y: 0};
    const to = {x: x + dx * step, y: y + dy * step};
    if (to.x || to.y) nudges.set(id, to); else nudges.delete(id);
  }
  refresh();
}

const steps = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

for (const button of byId('arrows').children) button.onclick = () => move(...steps[button.value]);

// The arrows belong to any field or scrolling panel that has the focus.
addEventListener('keydown', event => {
  const isTaken = event.target.closest('input:not([type=checkbox]), select, .scrolls') || event.altKey || event.ctrlKey || event.metaKey;
  if (!steps[event.key] || isTaken || movable.length === 0) return;
  event.preventDefault();
  move(...steps[event.key]);
});

choice.onchange = showChosen;

byId('unnudge').onclick = () => {
  clearNudges();
  refresh();
};
